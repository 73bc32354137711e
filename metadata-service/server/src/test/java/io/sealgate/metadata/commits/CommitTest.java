package io.sealgate.metadata.commits;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.TestVolume.etag;
import static io.sealgate.metadata.testing.TestVolume.ifAbsent;
import static io.sealgate.metadata.testing.TestVolume.ifMatch;
import static io.sealgate.metadata.testing.TestWriter.APPLIED;
import static io.sealgate.metadata.testing.TestWriter.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.sealgate.contract.Attestation;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitBatch;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.CommitOutcomes;
import io.sealgate.contract.Content;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.LookupBatch;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Part;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.WriterReport;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class CommitTest {
  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();

  @Test
  void aBatchInsideALargerTransactionIsUndoneWithIt() {
    CommitBatch batch = writer.batch(List.of(volume.put("key", writer.content())));
    Runnable failing =
        () -> {
          SERVICE.component(Commits.class).apply(batch);
          throw new IllegalStateException("a later step");
        };

    assertThatThrownBy(() -> SERVICE.component(Transactions.class).perform(failing))
        .hasMessage("a later step");

    assertThat(volume.lookup("key").hasObject()).isFalse();
  }

  @Test
  void aVolumeTakesOnlySoManyOpenUploads() {
    JdbcClient.create(SERVICE.pool())
        .sql(
            """
            INSERT INTO uploads (volume_id, created_epoch_seconds, key, id, initiator, attributes)
            SELECT ?, extract(epoch FROM now()), int4send(i), 'u', '', '' FROM generate_series(1, ?) i
            """)
        .params(volume.id(), UploadQuota.MOST_OPEN_UPLOADS - 2)
        .update();

    assertThat(
            writer.commit(
                volume.createUpload("a", "u"),
                volume.createUpload("b", "u"),
                volume.createUpload("c", "u")))
        .containsExactly(APPLIED, APPLIED, Refusal.TOO_MANY_UPLOADS);
    writer.apply(SERVICE.newVolume().createUpload("c", "u"));
    writer.apply(volume.abort("a", "u"), volume.createUpload("c", "u"));
  }

  @Test
  void lookupReturnsWhatWasCommitted() {
    String key = "\0é'\\\uD83D\uDE00" + "k".repeat(1015);
    Content content = writer.content();
    Attributes attributes = Attributes.newBuilder().putHeaders("x-amz-meta-a", "\0b").build();
    Commit.Builder put = volume.put(key, content).toBuilder();
    put.getPutObjectBuilder().setAttributes(attributes);

    CommitOutcome outcome = SERVICE.rpc().commit(writer.batch(List.of(put.build()))).getOutcomes(0);

    assertThat(outcome.hasRefusal()).isFalse();
    assertThat(outcome.getModifiedEpochSeconds())
        .isBetween(volume.volume().getCreatedEpochSeconds(), Instant.now().getEpochSecond());
    assertThat(volume.lookup(key).getObject())
        .isEqualTo(
            ObjectEntry.newBuilder()
                .setKey(key)
                .setSizeBytes(10)
                .setEtag(etag(content))
                .setModifiedEpochSeconds(outcome.getModifiedEpochSeconds())
                .setRoot(content.getRoot())
                .setAttributes(attributes)
                .setAttestation(Attestation.getDefaultInstance())
                .build());
  }

  @Test
  void lookupsAreAnsweredInOrder() {
    writer.apply(volume.put("a", writer.content()));
    String name = volume.volume().getName();
    LookupBatch.Builder batch = LookupBatch.newBuilder();
    batch.addLookupsBuilder().setVolume("no\0such").setKey("a");
    batch.addLookupsBuilder().setVolume(name).setKey("a");
    batch.addLookupsBuilder().setVolume(name).setKey("b".repeat(100_000));
    batch.addLookupsBuilder().setVolume(name);

    LookupResult volumeAlone = LookupResult.newBuilder().setVolume(volume.volume()).build();
    assertThat(SERVICE.rpc().lookup(batch.build()).getResultsList())
        .containsExactly(
            LookupResult.getDefaultInstance(), volume.lookup("a"), volumeAlone, volumeAlone);
    assertThat(SERVICE.rpc().lookup(LookupBatch.getDefaultInstance()).getResultsList()).isEmpty();
  }

  @Test
  void retryAfterLostReplyDoesNotUndoLaterDelete() {
    CommitBatch batch =
        writer.batch(
            List.of(
                volume.put("a", writer.content()), ifAbsent(volume.put("a", writer.content()))));
    CommitOutcomes first = SERVICE.rpc().commit(batch);
    SERVICE.newWriter().apply(volume.delete("a"));

    assertThat(SERVICE.rpc().commit(batch)).isEqualTo(first);
    assertThat(volume.lookup("a").hasObject()).isFalse();
  }

  @Test
  void laterBatchSettlesOneThatWasDelayed() {
    CommitBatch delayed = writer.batch(List.of(volume.put("a", writer.content())));
    writer.commit();

    assertFails(Status.Code.ABORTED, () -> writer.send(delayed));
    assertThat(volume.lookup("a").hasObject()).isFalse();
  }

  @Test
  void closedAndUnknownWritersAreRefused() {
    assertFails(
        Status.Code.INVALID_ARGUMENT,
        () -> writer.send(writer.batch(List.of()).toBuilder().setNumber(0).build()));
    writer.report(WriterReport.newBuilder().setClose(true));

    assertFails(Status.Code.FAILED_PRECONDITION, () -> writer.commit(volume.delete("a")));
    assertFails(
        Status.Code.FAILED_PRECONDITION,
        () -> writer.send(CommitBatch.newBuilder().setWriter(7).setNumber(1).build()));
  }

  @Test
  void preconditionsSeeEarlierCommitsOfTheBatch() {
    Content first = writer.content();
    Content second = writer.content();

    assertThat(
            writer.commit(
                ifMatch("*", volume.put("a", first)),
                ifAbsent(volume.put("a", first)),
                ifAbsent(volume.put("a", second)),
                ifMatch(etag(second), volume.delete("a")),
                ifMatch(etag(first), volume.put("a", second))))
        .containsExactly(
            Refusal.NO_SUCH_KEY,
            APPLIED,
            Refusal.PRECONDITION_FAILED,
            Refusal.PRECONDITION_FAILED,
            APPLIED);
    assertThat(volume.rootOf("a")).isEqualTo(second.getRoot());
  }

  @Test
  void badCommitsDoNotFailTheirBatch() {
    Content good = writer.content();
    Commit.Builder nulInEtag = volume.put("a", good).toBuilder();
    nulInEtag.getPutObjectBuilder().setEtag("\0");
    List<Commit> bad =
        List.of(
            volume.at("a").build(),
            volume.put("", good),
            volume.put("é".repeat(513), good),
            volume.put(
                "a", good.toBuilder().setRoot(ByteString.copyFromUtf8("r".repeat(201))).build()),
            volume.put("a", good.toBuilder().setSizeBytes(-1).build()),
            volume.put("a", good.toBuilder().setIntegrityBytes(Long.MAX_VALUE).build()),
            volume.put("a", writer.content(ByteString.copyFromUtf8("short"))),
            nulInEtag.build(),
            volume.createUpload("a", ""),
            volume.createUpload("a", "u".repeat(5000)),
            volume.putPart("a", "u", 0, good),
            volume.putPart("a", "u", 10_001, good),
            volume.complete("a", "u", Map.of(), good));
    List<Commit> commits = new ArrayList<>(bad);
    commits.add(volume.put("a", good).toBuilder().setVolumeId(-5).build());
    commits.add(volume.put("b", good));

    List<Refusal> outcomes = writer.send(writer.batch(commits));

    assertThat(outcomes.subList(0, bad.size())).containsOnly(Refusal.INVALID_COMMIT);
    assertThat(outcomes).endsWith(Refusal.NO_SUCH_VOLUME, APPLIED);
    assertThat(volume.lookup("a").hasObject()).isFalse();
    assertThat(volume.rootOf("b")).isEqualTo(good.getRoot());
  }

  @Test
  void onlyTheWritersUnsettledBlobsCanBeCommitted() {
    ByteString settled = writer.newBlob();
    ByteString pending = writer.newBlob();
    writer.report(WriterReport.newBuilder().setNextSequence(2).addPendingSequences(1));
    // Settling cannot be taken back.
    writer.report(WriterReport.newBuilder().setNextSequence(0).addPendingSequences(0));
    ByteString foreignPrefix = ByteString.copyFrom(new byte[8]).concat(pending.substring(8));

    assertThat(
            writer.commit(
                volume.put("a", writer.content(settled)),
                volume.put("a", SERVICE.newWriter().content()),
                volume.put("a", writer.content(foreignPrefix)),
                volume.put("a", writer.content(pending, writer.newBlob()))))
        .containsExactly(
            Refusal.BLOB_NOT_COMMITTABLE,
            Refusal.BLOB_NOT_COMMITTABLE,
            Refusal.BLOB_NOT_COMMITTABLE,
            APPLIED);
  }

  @Test
  void batchMayNameMoreKeysThanPostgresHasLocks() {
    Content content = writer.content();
    writer.apply(
        IntStream.range(0, 30_000)
            .mapToObj(i -> volume.put("key-" + i + "x".repeat(100), content))
            .toArray(Commit[]::new));

    assertThat(SERVICE.admin().get(volume.path() + "/stats").json().get("objects").asInt())
        .isEqualTo(30_000);
  }

  @Test
  void partsAreListedInPagesUntilTheUploadEnds() {
    Content one = writer.content();
    Content three = writer.content();
    Checksum checksum = Checksum.newBuilder().setAlgorithm("CRC32").setValue("AAAAAA==").build();
    Commit.Builder summed = volume.putPart("a", "u", 3, three).toBuilder();
    summed.getPutPartBuilder().setChecksum(checksum);
    writer.apply(volume.createUpload("a", "u"));
    assertThat(volume.parts("a", "u", 0, 5).getUpload().getInitiator()).isEqualTo("admin");
    writer.apply(summed.build(), volume.putPart("a", "u", 1, one));

    ListPartsResponse first = volume.parts("a", "u", 0, 1);
    ListPartsResponse second = volume.parts("a", "u", 1, 1);
    assertThat(first.getPartsList()).extracting(Part::getRoot).containsExactly(one.getRoot());
    assertThat(first.getParts(0).hasChecksum()).isFalse();
    assertThat(first.getTruncated()).isTrue();
    assertThat(second.getPartsList()).extracting(Part::getChecksum).containsExactly(checksum);
    assertThat(second.getTruncated()).isFalse();
    assertThat(volume.parts("a", "u", 0, 0))
        .isEqualTo(ListPartsResponse.newBuilder().setUpload(first.getUpload()).build());
    assertThat(volume.parts("b", "u", 0, 1).hasUpload()).isFalse();

    writer.apply(volume.complete("a", "u", Map.of(1, one, 3, three), writer.content()));
    assertThat(volume.parts("a", "u", 0, 1).hasUpload()).isFalse();
  }
}
