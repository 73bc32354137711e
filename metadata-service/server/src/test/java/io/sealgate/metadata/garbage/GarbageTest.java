package io.sealgate.metadata.garbage;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static io.sealgate.metadata.testing.Shared.freedAfterGrace;
import static io.sealgate.metadata.testing.Shared.passGrace;
import static io.sealgate.metadata.testing.TestWriter.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.sealgate.contract.Commit;
import io.sealgate.contract.Content;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.WriterReport;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GarbageTest {
  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();
  private final ByteString blob = writer.newBlob();

  @BeforeEach
  void clearWhatOtherTestsLeft() {
    freedAfterGrace();
  }

  @Test
  void graceRunsFromTheLastReference() {
    Content content = writer.content(blob);
    writer.apply(volume.put("a", content), volume.copy("a", content, "b"));
    writer.settle();
    writer.apply(volume.delete("a"));
    assertThat(freedAfterGrace()).isEmpty();

    writer.apply(volume.put("b", writer.content()));
    assertThat(SERVICE.collectGarbage()).isEmpty();
    assertThat(freedAfterGrace()).containsExactly(blob);
  }

  @Test
  void blobIsKeptWhileItsWriterMayCommitIt() {
    writer.apply(volume.put("a", writer.content(blob)), volume.delete("a"));
    assertThat(freedAfterGrace()).isEmpty();
    writer.report(WriterReport.newBuilder().setNextSequence(1).addPendingSequences(0));
    assertThat(freedAfterGrace()).isEmpty();

    writer.apply(volume.put("b", writer.content(blob)));
    writer.settle();
    assertThat(freedAfterGrace()).isEmpty();
    writer.apply(volume.delete("b"));
    assertThat(freedAfterGrace()).containsExactly(blob);
  }

  @Test
  void abandonedBlobsAreFreedUnlessTheirCommitLanded() {
    ByteString landed = writer.newBlob();
    writer.apply(volume.put("a", writer.content(landed)));
    WriterReport.Builder abandoned =
        WriterReport.newBuilder().addAbandonedBlobs(blob).addAbandonedBlobs(landed);
    TestWriter successor = SERVICE.newWriter();
    successor.report(abandoned);
    assertThat(freedAfterGrace()).isEmpty();

    successor.report(abandoned);
    writer.report(WriterReport.newBuilder().setClose(true));
    assertThat(SERVICE.collectGarbage()).containsExactly(blob);
  }

  @Test
  void silentWriterIsClosedAndForgotten() {
    writer.apply(volume.put("a", writer.content(blob)), volume.delete("a"));
    fallSilent();
    writer.commit();
    assertThat(freedAfterGrace()).isEmpty();

    fallSilent();
    assertThat(SERVICE.collectGarbage()).containsExactly(blob);
    assertFails(
        Status.Code.FAILED_PRECONDITION,
        () -> writer.commit(volume.put("a", writer.content(blob))));
    assertThat(rows("writers", "id", writer.id())).isZero();
  }

  @Test
  void unconfirmedClaimIsHandedOutAgain() {
    writer.report(WriterReport.newBuilder().setNextSequence(1).addAbandonedBlobs(blob));
    passGrace();
    assertThat(SERVICE.claim()).containsExactly(blob);
    assertThat(SERVICE.claim()).isEmpty();

    expireClaims();
    assertThat(SERVICE.collectGarbage()).containsExactly(blob);
    expireClaims();
    assertThat(SERVICE.claim()).isEmpty();
  }

  @Test
  void deletingAnEmptyVolumeFreesItsUploads() {
    writer.apply(volume.createUpload("a", "u"), volume.putPart("a", "u", 1, writer.content(blob)));
    writer.settle();

    assertThat(volume.deleteIfEmpty().hasRefusal()).isFalse();
    assertThat(volume.parts("a", "u", 0, 1).hasUpload()).isFalse();
    assertThat(freedAfterGrace()).containsExactly(blob);
  }

  @Test
  void forcedDeletionFreesEverythingInSteps() {
    List<ByteString> blobs = Stream.generate(writer::newBlob).limit(2_500).toList();
    writer.apply(
        IntStream.range(0, blobs.size())
            .mapToObj(i -> volume.put("key" + i, writer.content(blobs.get(i), blob)))
            .toArray(Commit[]::new));
    writer.apply(volume.createUpload("a", "u"), volume.putPart("a", "u", 1, writer.content(blob)));
    writer.settle();

    assertThat(SERVICE.admin().delete(volume.path() + "?force=true").status()).isEqualTo(204);
    ListObjectsRequest listing =
        ListObjectsRequest.newBuilder().setVolumeId(volume.id()).setLimit(5).build();
    assertThat(SERVICE.rpc().listObjects(listing).getObjectsList()).isEmpty();
    assertThat(volume.deleteIfEmpty().getRefusal()).isEqualTo(Refusal.NO_SUCH_VOLUME);
    assertThat(SERVICE.claim()).isEmpty();
    assertThat(rows("objects", "volume_id", volume.id())).isEqualTo(500);

    Set<ByteString> expected = new HashSet<>(blobs);
    expected.add(blob);
    assertThat(freedAfterGrace()).isEqualTo(expected);
    for (String table : List.of("objects", "uploads", "parts", "volume_keys")) {
      assertThat(rows(table, "volume_id", volume.id())).as(table).isZero();
    }
    assertThat(rows("deleted_volumes", "id", volume.id())).isZero();
  }

  private void fallSilent() {
    SITE.sql()
        .sql("UPDATE writers SET last_seen_at = now() - interval '11 hours' WHERE id = ?")
        .param(writer.id())
        .update();
  }

  private static void expireClaims() {
    SITE.sql()
        .sql("UPDATE condemned_blobs SET claimable_at = claimable_at - interval '61 min'")
        .update();
  }

  private static long rows(String table, String column, long value) {
    return SITE.sql()
        .sql("SELECT count(*) FROM %s WHERE %s = ?".formatted(table, column))
        .param(value)
        .query(Long.class)
        .single();
  }
}
