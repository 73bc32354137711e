package io.sealgate.metadata.snapshots;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static io.sealgate.metadata.testing.Shared.freedAfterGrace;
import static io.sealgate.metadata.testing.TestDisk.held;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.HeldBlob;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.testing.TestDisk;
import io.sealgate.metadata.testing.TestWriter;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random commits, snapshots, restores and deletions, against plain sets of blobs. */
class SnapshotModelTest {
  private record State(ByteString root, Set<ByteString> blobs) {}

  private static final int STEPS = 150;

  private final TestDisk disk = SERVICE.newDisk();
  private final TestWriter writer = SERVICE.newWriter();
  private final Map<String, State> snapshots = new TreeMap<>();
  private final Set<ByteString> added = new HashSet<>();
  private final Set<ByteString> freed = new HashSet<>();
  private State volume = new State(ByteString.EMPTY, Set.of());
  private boolean attached;

  @BeforeEach
  void clearWhatOtherTestsLeft() {
    freedAfterGrace();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void exactlyTheBlobsThatNothingHoldsAreFreed(long seed) {
    run(new Random(seed), STEPS, 3);
  }

  /** One step of the collector covers only part of these rows, so restores overlap what follows. */
  @Test
  void theSameHoldsWhileRestoresAreHalfDone() {
    Random random = new Random(4);
    commit(random, 4_500);
    run(random, 60, 200);
  }

  private void run(Random random, int steps, int blobsPerCommit) {
    for (int step = 0; step < steps; step++) {
      List<String> names = List.copyOf(snapshots.keySet());
      int choice = random.nextInt(names.isEmpty() ? 5 : 12);
      if (choice < 3) {
        commit(random, random.nextInt(blobsPerCommit + 1));
      } else if (choice < 5) {
        disk.snapshot("s" + step).assertDone();
        snapshots.put("s" + step, volume);
      } else if (choice < 7) {
        restore(names.get(random.nextInt(names.size())));
      } else if (choice < 9) {
        deleteSnapshot(names.get(random.nextInt(names.size())));
      } else {
        collectOnce();
      }
    }
    collectAllBut(heldByAnything());
    for (String name : List.copyOf(snapshots.keySet())) {
      restore(name);
      deleteSnapshot(name);
      collectOnce();
      attach();
    }
    collectAllBut(volume.blobs());
    attach();
    disk.setUse(false);
    disk.delete().assertDone();
    volume = new State(ByteString.EMPTY, Set.of());
    collectAllBut(Set.of());
  }

  private void commit(Random random, int newBlobs) {
    attach();
    MoveRootRequest.Builder move = disk.next();
    Set<ByteString> blobs = new LinkedHashSet<>();
    for (ByteString blob : volume.blobs()) {
      if (random.nextInt(volume.blobs().size() < 100 ? 4 : 20) == 0) {
        move.addDropped(blob);
      } else {
        blobs.add(blob);
      }
    }
    blobs.stream()
        .findFirst()
        .ifPresent(blob -> move.addGrown(held(blob, 100 + move.getSequence())));
    for (int i = 0; i < newBlobs; i++) {
      ByteString blob = writer.newBlob();
      move.addAdded(held(blob, 1 + random.nextInt(100)));
      blobs.add(blob);
      added.add(blob);
    }
    disk.apply(move);
    writer.settle();
    volume = new State(move.getRoot(), blobs);
  }

  private void attach() {
    if (!attached) {
      AttachResponse response = disk.attach();
      List<HeldBlob> blobs = disk.blobs();
      assertThat(response.getRoot()).isEqualTo(volume.root());
      assertSame(blobs.stream().map(HeldBlob::getId).collect(Collectors.toSet()), volume.blobs());
      assertThat(response.getStoredBytes())
          .isEqualTo(blobs.stream().mapToLong(HeldBlob::getLengthBytes).sum());
      attached = true;
    }
  }

  private void restore(String name) {
    disk.setUse(false);
    disk.restore(name).assertDone();
    volume = requireNonNull(snapshots.get(name));
    attached = false;
  }

  private void deleteSnapshot(String name) {
    disk.deleteSnapshot(name).assertDone();
    snapshots.remove(name);
  }

  /** A blob is lost as soon as it has no reference, so that is checked without the grace period. */
  private void collectOnce() {
    freed.addAll(SERVICE.claim());
    Set<ByteString> lost = new HashSet<>(freed);
    SITE.sql()
        .sql("SELECT id FROM blobs WHERE writer = ? AND reference_count = 0")
        .param(writer.id())
        .query(row -> {
          lost.add(Columns.bytes(row, "id"));
        });
    lost.retainAll(heldByAnything());
    assertThat(lost).isEmpty();
  }

  private void collectAllBut(Set<ByteString> held) {
    Set<ByteString> expected = new HashSet<>(added);
    expected.removeAll(held);
    for (int round = 0; round < 10 && (round == 0 || !freed.containsAll(expected)); round++) {
      freed.addAll(freedAfterGrace());
    }
    freed.retainAll(added);
    assertSame(freed, expected);
  }

  private Set<ByteString> heldByAnything() {
    Set<ByteString> held = new HashSet<>(volume.blobs());
    snapshots.values().forEach(snapshot -> held.addAll(snapshot.blobs()));
    return held;
  }

  /** AssertJ's own comparisons of sets take quadratic time, or print all of both. */
  private static void assertSame(Set<ByteString> actual, Set<ByteString> expected) {
    assertThat(actual.stream().filter(blob -> !expected.contains(blob))).as("unexpected").isEmpty();
    assertThat(expected.stream().filter(blob -> !actual.contains(blob))).as("missing").isEmpty();
  }
}
