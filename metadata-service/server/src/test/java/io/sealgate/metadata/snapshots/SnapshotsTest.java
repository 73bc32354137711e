package io.sealgate.metadata.snapshots;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.freedAfterGrace;
import static io.sealgate.metadata.testing.TestDisk.held;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestDisk;
import io.sealgate.metadata.testing.TestWriter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SnapshotsTest {
  private final AdminClient admin = SERVICE.admin();
  private final TestDisk disk = SERVICE.newDisk("'sizeBytes':4096");
  private final TestWriter writer = SERVICE.newWriter();
  private final ByteString first = writer.newBlob();
  private final ByteString second = writer.newBlob();

  @BeforeEach
  void clearWhatOtherTestsLeft() {
    freedAfterGrace();
  }

  @Test
  void restoreMovesRootSizeAndFiguresForwardAndKeepsLaterSnapshots() {
    disk.attach();
    MoveRootRequest.Builder early = disk.next().addAdded(held(first, 10)).setMappedBytes(4096);
    disk.apply(early);
    JsonNode taken = disk.snapshot("z-early").json();
    disk.apply(disk.next().addGrown(held(first, 15)));
    MoveRootRequest.Builder late = disk.next().addAdded(held(second, 1)).addDropped(first);
    disk.apply(late);
    disk.restore("z-early").assertProblem(409, "logged in");
    disk.expireLease();
    admin.patch(disk.path(), "{'sizeBytes':8192}").assertDone();
    JsonNode later = disk.snapshot("a-late").json();

    assertThat(disk.restore("z-early").json()).isEqualTo(taken);
    assertThat(disk.stats().get("logicalBytes").asLong()).isEqualTo(4096);
    assertThat(disk.setUse(true).getHeld()).isFalse();
    assertThat(disk.attach())
        .extracting(
            AttachResponse::getRoot,
            AttachResponse::getSizeBytes,
            AttachResponse::getSequence,
            AttachResponse::getStoredBytes)
        .containsExactly(early.getRoot(), 4096L, 4L, 15L);
    assertThat(disk.blobs()).containsExactly(held(first, 15));

    assertThat(admin.get(disk.path() + "/snapshots").json().values()).containsExactly(taken, later);
    disk.setUse(false);
    disk.restore("a-late").assertDone();
    assertThat(disk.attach())
        .extracting(
            AttachResponse::getRoot, AttachResponse::getSizeBytes, AttachResponse::getSequence)
        .containsExactly(late.getRoot(), 8192L, 5L);
  }

  @Test
  void restoredStateOutlivesItsSnapshotBeforeTheRowsCatchUp() {
    disk.attach();
    disk.apply(disk.next().addAdded(held(first, 1)));
    disk.snapshot("old").assertDone();
    disk.apply(disk.next().addAdded(held(second, 1)).addDropped(first));
    writer.settle();
    disk.setUse(false);
    assertThat(freedAfterGrace()).isEmpty();

    disk.restore("old").assertDone();
    disk.deleteSnapshot("old").assertDone();
    disk.snapshot("copy").assertDone();
    assertThat(freedAfterGrace()).containsExactly(second);
    disk.attach();
    disk.apply(disk.next().addDropped(first));
    assertThat(freedAfterGrace()).isEmpty();
    disk.deleteSnapshot("copy").assertDone();
    assertThat(freedAfterGrace()).containsExactly(first);
  }

  @Test
  void halfDoneRestoreThatIsReplacedLetsGoOfItsBlobs() {
    List<ByteString> blobs = Stream.generate(writer::newBlob).limit(2_100).toList();
    disk.snapshot("empty").assertDone();
    disk.attach();
    disk.apply(disk.next().addAllAdded(blobs.stream().map(blob -> held(blob, 1)).toList()));
    disk.snapshot("full").assertDone();
    disk.apply(disk.next().addDropped(blobs.getLast()));
    writer.settle();
    disk.setUse(false);
    disk.restore("full").assertDone();
    disk.deleteSnapshot("full").assertDone();
    assertThat(SERVICE.claim()).isEmpty();

    disk.restore("empty").assertDone();

    assertThat(disk.attach().getStoredBytes()).isZero();
    assertThat(SERVICE.claim()).isEmpty();
    assertThat(freedAfterGrace().containsAll(blobs)).isTrue();
  }

  @Test
  void badNamesAreExplained() {
    disk.snapshot("2026-01-02T03:04:05+01:00").assertDone();
    disk.snapshot("2026-01-02T03:04:05+01:00").assertProblem(409, "already has a snapshot");
    for (String name : List.of("", "-a", "a b", "a/b", "..", "a".repeat(129), "a\\u0000")) {
      disk.snapshot(name).assertProblem(400, "snapshot name");
    }
    disk.restore("absent").assertProblem(404, "no snapshot absent");
    disk.deleteSnapshot("absent").assertProblem(404, "no snapshot absent");
    disk.deleteSnapshot("a%1bb").assertProblem(404, "no snapshot of that name");
    admin.get("/api/v1/volumes/absent/snapshots").assertProblem(404, "no volume absent");
    admin
        .post(SERVICE.newVolume().path() + "/snapshots", "{'name':'a'}")
        .assertProblem(400, "Only a block volume has snapshots");
  }
}
