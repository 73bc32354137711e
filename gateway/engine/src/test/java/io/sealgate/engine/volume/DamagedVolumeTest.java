package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.Samples;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blockmap.PageRef;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.tree.PageHash;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DamagedVolumeTest {
  private static final int BLOCK = VolumeRig.BLOCK;
  private static final int BLOCKS = 400;

  private VolumeRig rig;
  private byte[] content;

  @AfterEach
  void close() {
    rig.close();
  }

  private void fill(Scheme scheme) throws IOException {
    rig = new VolumeRig(scheme, BlockSize.KIB_4, (long) BLOCKS * BLOCK, Limits.DEFAULT).attach();
    content = Samples.mixed(BLOCKS * BLOCK, 1);
    rig.write(0, content);
  }

  private void overwrite(int block, int count, byte[] bytes) throws IOException {
    System.arraycopy(bytes, 0, content, block * BLOCK, count * BLOCK);
    rig.write((long) block * BLOCK, bytes);
  }

  private void overwrite(int block, int count) throws IOException {
    overwrite(block, count, Samples.noise(count * BLOCK, block));
  }

  /** The blocks that fail. Every other one must have its latest content. */
  private List<Integer> unreadable() throws IOException {
    List<Integer> failed = new ArrayList<>();
    for (int block = 0; block < BLOCKS; block++) {
      int at = block * BLOCK;
      try {
        assertThat(Arrays.equals(rig.read(at, BLOCK), 0, BLOCK, content, at, at + BLOCK)).isTrue();
      } catch (IntegrityException e) {
        assertThat(List.of(e.offsetBytes(), e.lengthBytes()))
            .containsExactly((long) at, (long) BLOCK);
        assertThat(rig.volume.allocationAt(at).mapped()).isTrue();
        failed.add(block);
      }
    }
    return failed;
  }

  private void copy(StoredBlock from, StoredBlock to) {
    Map<BlobId, byte[]> blobs = rig.backend.blobs;
    System.arraycopy(
        blobs.get(from.blob()),
        (int) from.offsetBytes(),
        blobs.get(to.blob()),
        (int) to.offsetBytes(),
        BLOCK);
  }

  private static List<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }

  @ParameterizedTest
  @EnumSource
  void replayedSwappedOrChangedBlockFailsAloneUntilOverwritten(Scheme scheme) throws IOException {
    fill(scheme);
    for (byte[] bytes : List.of(Samples.text(4 * BLOCK, 2), Samples.noise(4 * BLOCK, 3))) {
      overwrite(7, 4, bytes);
      StoredBlock old = rig.locate(7);
      overwrite(7, 1, Arrays.copyOf(bytes, BLOCK));
      copy(old, rig.locate(7));
      copy(rig.locate(8), rig.locate(9));
      rig.flip(rig.locate(10));
      rig.trusted.events.clear();

      assertThat(unreadable()).containsExactly(7, 9, 10);
      assertThat(rig.trusted.events)
          .extracting(e -> e.offsetBytes() / BLOCK)
          .containsExactly(7L, 9L, 10L);
      assertThatThrownBy(() -> rig.write(7 * BLOCK, new byte[512]))
          .isInstanceOf(IntegrityException.class);
      overwrite(7, 4);
      assertThat(unreadable()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void zeroedBlockIsNoHole(Scheme scheme) throws IOException {
    fill(scheme);
    int at = (int) rig.locate(3).offsetBytes();
    Arrays.fill(rig.backend.blobs.get(rig.locate(3).blob()), at, at + BLOCK, (byte) 0);
    assertThat(unreadable()).containsExactly(3);
  }

  @ParameterizedTest
  @EnumSource
  void rollbackOfBackendAndIndexFailsEveryBlockAndLosesNothing(Scheme scheme) throws IOException {
    fill(scheme);
    rig.volume.settle();
    Map<BlobId, byte[]> old = rig.backend.copy();
    Map<PageHash, byte[]> oldIndex = Map.copyOf(rig.indexed);
    overwrite(5, 1);
    Map<BlobId, byte[]> latest = rig.backend.copy();
    rig.backend.replaceWith(old);
    rig.indexed.keySet().retainAll(oldIndex.keySet());
    rig.attach();
    assertThat(rig.trusted.events).hasSize(1);
    assertThat(unreadable()).isEqualTo(range(0, BLOCKS));

    overwrite(0, 2);
    assertThat(rig.compact()).isFalse();
    rig.attachWithoutIndex();
    assertThat(unreadable()).isEqualTo(range(2, BLOCKS));

    rig.backend.blobs.putAll(latest);
    assertThat(unreadable()).isEmpty();
    assertThat(rig.compact()).isTrue();
    rig.attachWithoutIndex();
    assertThat(unreadable()).isEmpty();
    assertThat(rig.trusted.usage.mappedBytes()).isEqualTo(content.length);
  }

  @Test
  void overwritingEverythingHealsALostBackend() throws IOException {
    fill(Scheme.MERKLE);
    rig.backend.blobs.clear();
    rig.attachWithoutIndex();
    overwrite(0, BLOCKS);
    assertThat(rig.compact()).isTrue();
    assertThat(unreadable()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"5, 128, 256", "4, 0, 400", "0, 0, 400"})
  void damagedPageFailsItsRangeAndAWriteThroughItGivesUpNothing(int depth, int from, int to)
      throws IOException {
    fill(Scheme.MERKLE);
    rig.volume.settle();
    PageRef page = rig.pathTo(130).get(depth);
    rig.flip(page);
    rig.attachWithoutIndex();
    assertThat(unreadable()).isEqualTo(range(from, to));

    overwrite(from, 3);
    assertThat(rig.compact()).isFalse();
    assertThat(unreadable()).isEqualTo(range(from + 3, to));

    rig.flip(page);
    assertThat(unreadable()).isEmpty();
    assertThat(rig.compact()).isTrue();
    rig.attachWithoutIndex();
    assertThat(unreadable()).isEmpty();
  }

  @Test
  void trimmingADamagedPagesRangeLetsCompactionGoOn() throws IOException {
    fill(Scheme.MERKLE);
    rig.volume.settle();
    rig.flip(rig.pathTo(130).getLast());
    rig.attachWithoutIndex();
    assertThat(rig.compact()).isFalse();
    rig.volume.trim(128 * BLOCK, 128 * BLOCK);
    Arrays.fill(content, 128 * BLOCK, 256 * BLOCK, (byte) 0);
    assertThat(rig.compact()).isTrue();
    assertThat(unreadable()).isEmpty();
  }

  @Test
  void compactionLeavesADamagedBlockWhereItIs() throws IOException {
    fill(Scheme.MERKLE);
    StoredBlock damaged = rig.locate(200);
    rig.flip(damaged);
    overwrite(0, 190);
    assertThat(rig.compact()).isTrue();
    assertThat(rig.trusted.events).hasSize(1);
    assertThat(unreadable()).containsExactly(200);
    assertThat(rig.locate(201).blob()).isNotEqualTo(damaged.blob());

    rig.flip(damaged);
    assertThat(unreadable()).isEmpty();
  }

  @Test
  void damagedIndexIsRepairedWithNoEvent() throws IOException {
    fill(Scheme.MERKLE);
    rig.volume.settle();
    overwrite(1, 1);
    rig.indexed.values().forEach(page -> page[10] ^= 1);
    rig.attach();
    assertThat(unreadable()).isEmpty();
    assertThat(rig.trusted.events).isEmpty();

    rig.attach();
    rig.backend.reads.set(0);
    rig.read(300 * BLOCK, BLOCK);
    assertThat(rig.backend.reads).hasValue(1);
  }

  @Test
  void absentBackendIsNoDamage() throws IOException {
    fill(Scheme.MERKLE);
    rig.backend.away = true;
    assertThatThrownBy(() -> rig.read(0, BLOCK)).isInstanceOf(UnavailableException.class);
    assertThatThrownBy(rig::attachWithoutIndex).isInstanceOf(UnavailableException.class);
    rig.backend.away = false;
    rig.attach();
    assertThat(unreadable()).isEmpty();
    assertThat(rig.trusted.events).isEmpty();
  }

  @Test
  void foldThroughADamagedPageRaisesAnEventAndLaterAttemptsStoreNothing() throws IOException {
    fill(Scheme.MERKLE);
    rig.volume.settle();
    rig.flip(rig.pathTo(130).getLast());
    rig.attachWithoutIndex();
    overwrite(130, 1);
    rig.volume.settle();
    assertThat(rig.trusted.events).extracting(e -> e.offsetBytes() / BLOCK).containsExactly(128L);

    assertThat(rig.compact()).isFalse();
    long sequence = rig.trusted.sequence;
    assertThat(rig.compact()).isFalse();
    assertThat(rig.trusted.sequence).isEqualTo(sequence);
  }

  @Test
  void slowBackendIsAskedForSeveralRunsAtOnceAndStillVerified() throws IOException {
    fill(Scheme.MERKLE);
    for (int block = 0; block < 40; block += 2) {
      overwrite(block, 1);
    }
    Set<Thread> readers = ConcurrentHashMap.newKeySet();
    rig.backend.onRead =
        () -> {
          readers.add(Thread.currentThread());
          Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
        };
    assertThat(rig.read(0, 40 * BLOCK)).isEqualTo(Arrays.copyOf(content, 40 * BLOCK));
    assertThat(readers).hasSizeGreaterThan(1);
    rig.flip(rig.locate(31));
    assertThatThrownBy(() -> rig.read(0, 40 * BLOCK))
        .isInstanceOfSatisfying(
            IntegrityException.class, e -> assertThat(e.offsetBytes()).isEqualTo(31 * BLOCK));
  }
}
