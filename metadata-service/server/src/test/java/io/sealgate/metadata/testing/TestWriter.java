package io.sealgate.metadata.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitBatch;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.Content;
import io.sealgate.contract.OpenWriterRequest;
import io.sealgate.contract.OpenWriterResponse;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.WriterReport;
import io.sealgate.metadata.garbage.BlobId;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Plays a gateway's writer: numbers its batches and its blobs. */
public final class TestWriter {
  /** What an outcome without a refusal reads as. */
  public static final Refusal APPLIED = Refusal.REFUSAL_UNSPECIFIED;

  private final RunningService service;
  private final OpenWriterResponse opened;
  private long batches;
  private long nextSequence;

  TestWriter(RunningService service) {
    this.service = service;
    this.opened = service.rpc().openWriter(OpenWriterRequest.getDefaultInstance());
  }

  public static void assertFails(Status.Code code, Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(
            StatusRuntimeException.class, e -> assertThat(e.getStatus().getCode()).isEqualTo(code));
  }

  public long id() {
    return opened.getWriter();
  }

  /** Sequences start at 0. */
  public ByteString newBlob() {
    return ByteString.copyFrom(
        BlobId.pack(List.of(new BlobId(opened.getBlobPrefix(), id(), nextSequence++))));
  }

  /** Ten bytes with a root of their own, in the blobs given, or else in a new one. */
  public Content content(ByteString... blobs) {
    return Content.newBuilder()
        .setRoot(ByteString.copyFromUtf8(UUID.randomUUID().toString()))
        .setSizeBytes(10)
        .addAllBlobs(blobs.length == 0 ? List.of(newBlob()) : List.of(blobs))
        .build();
  }

  public CommitBatch batch(List<Commit> commits) {
    return CommitBatch.newBuilder()
        .setWriter(id())
        .setNumber(++batches)
        .addAllCommits(commits)
        .build();
  }

  public List<Refusal> send(CommitBatch batch) {
    return service.rpc().commit(batch).getOutcomesList().stream()
        .map(CommitOutcome::getRefusal)
        .toList();
  }

  public List<Refusal> commit(Commit... commits) {
    return send(batch(List.of(commits)));
  }

  /** Commits what must not be refused. */
  public void apply(Commit... commits) {
    assertThat(commit(commits)).hasSize(commits.length).containsOnly(APPLIED);
  }

  public void report(WriterReport.Builder report) {
    send(batch(List.of()).toBuilder().setReport(report).build());
  }

  /** Reports that it is done with every blob so far. */
  public void settle() {
    report(WriterReport.newBuilder().setNextSequence(nextSequence));
  }

  public List<CommitOutcome> outcomes(Commit... commits) {
    return service.rpc().commit(batch(List.of(commits))).getOutcomesList();
  }

  /** Of its blobs that something refers to. */
  public Map<ByteString, Long> referenceCounts() {
    return JdbcClient.create(service.pool())
        .sql("SELECT id, reference_count FROM blobs WHERE writer = ? AND unreferenced_at IS NULL")
        .param(id())
        .query((row, index) -> Map.entry(ByteString.copyFrom(row.getBytes(1)), row.getLong(2)))
        .list()
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Content in that many new blobs. */
  public Content contentIn(int blobs) {
    return content(Stream.generate(this::newBlob).limit(blobs).toArray(ByteString[]::new));
  }
}
