package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.Samples;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blockmap.Link;
import io.sealgate.engine.blockmap.MapPages;
import io.sealgate.engine.blockmap.PageRef;
import io.sealgate.engine.blockmap.Replay;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.TreeReader;
import io.sealgate.engine.blockmap.Window;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.tree.PageHash;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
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

  private TreeReader trees() {
    return new TreeReader(new MapPages(rig.backend, rig, version -> Samples.KEY, 1 << 20));
  }

  private StoredBlock locate(int block) throws IOException {
    Window<StoredBlock> window = new Window<>(block, block + 1);
    trees().settle(Link.inherited(rig.trusted.root.head().orElseThrow()), window);
    return window.get(block);
  }

  private List<PageRef> pathTo(int block) throws IOException {
    MapPages pages = new MapPages(rig.backend, rig, version -> Samples.KEY, 1 << 20);
    Link tree = Replay.from(rig.trusted.root.head().orElseThrow(), pages).tree();
    return trees().nextStretch(tree, block).orElseThrow().path();
  }

  private void flip(BlobId blob, long offsetBytes) {
    rig.backend.blobs.get(blob)[(int) offsetBytes + 20] ^= 1;
  }

  private void flip(PageRef page) {
    flip(page.extent().blob(), page.extent().offsetBytes());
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
      StoredBlock old = locate(7);
      overwrite(7, 1, Arrays.copyOf(bytes, BLOCK));
      copy(old, locate(7));
      copy(locate(8), locate(9));
      flip(locate(10).blob(), locate(10).offsetBytes());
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
    int at = (int) locate(3).offsetBytes();
    Arrays.fill(rig.backend.blobs.get(locate(3).blob()), at, at + BLOCK, (byte) 0);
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
    PageRef page = pathTo(130).get(depth);
    flip(page);
    rig.attachWithoutIndex();
    assertThat(unreadable()).isEqualTo(range(from, to));

    overwrite(from, 3);
    assertThat(rig.compact()).isFalse();
    assertThat(unreadable()).isEqualTo(range(from + 3, to));

    flip(page);
    assertThat(unreadable()).isEmpty();
    assertThat(rig.compact()).isTrue();
    rig.attachWithoutIndex();
    assertThat(unreadable()).isEmpty();
  }

  @Test
  void trimmingADamagedPagesRangeLetsCompactionGoOn() throws IOException {
    fill(Scheme.MERKLE);
    rig.volume.settle();
    flip(pathTo(130).getLast());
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
    StoredBlock damaged = locate(200);
    flip(damaged.blob(), damaged.offsetBytes());
    overwrite(0, 190);
    assertThat(rig.compact()).isFalse();
    assertThat(unreadable()).containsExactly(200);
    assertThat(locate(201).blob()).isNotEqualTo(damaged.blob());

    flip(damaged.blob(), damaged.offsetBytes());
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
  void readThatCompactionOvertakesIsNoDamage() throws IOException {
    fill(Scheme.MERKLE);
    overwrite(0, 190);
    BlobId first = locate(200).blob();
    rig.backend.onRead =
        () -> {
          rig.backend.onRead = () -> {};
          assertThat(CompletableFuture.supplyAsync(this::compact).join()).isTrue();
        };
    assertThat(rig.read(200 * BLOCK, BLOCK))
        .isEqualTo(Arrays.copyOfRange(content, 200 * BLOCK, 201 * BLOCK));
    assertThat(rig.backend.blobs).doesNotContainKey(first);
    assertThat(rig.trusted.events).isEmpty();
  }

  private boolean compact() {
    try {
      return rig.compact();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
