package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.Samples;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.Extent;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.HashLabel;
import io.sealgate.engine.seal.Nonce;
import io.sealgate.engine.seal.PageSealer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Reads a volume's bytes as docs/format.md describes them, without the engine's decoder. */
class VolumeFormatTest {
  private static final int BLOCK = VolumeRig.BLOCK;

  private final VolumeRig rig = new VolumeRig(1000 * BLOCK, Limits.DEFAULT);
  private final List<Epoch> epochs = new ArrayList<>();
  private final List<BlobId> blobs = new ArrayList<>();
  private ByteBuffer page;

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void deltaFollowsTheDocumentedFormat() throws IOException {
    rig.attach().write(300 * BLOCK, Samples.noise(2 * BLOCK, 1));
    rig.volume.trim(7 * BLOCK, 200 * BLOCK);
    openHead();
    assertThat(numbers(3)).as("kind, no tree, depth").containsExactly(6L, 0L, 2L);
    Runnable previous = reference(6);
    assertThat(numbers(4)).as("one trim, no block").containsExactly(1L, 7L, 200L, 0L);
    assertThat(page.hasRemaining()).isFalse();

    previous.run();
    assertThat(numbers(4)).as("kind, no tree, depth, no trim").containsExactly(6L, 0L, 1L, 0L);
    assertTwoBlocksFrom(300);
    assertThat(page.hasRemaining()).isFalse();
  }

  @Test
  void treeFollowsTheDocumentedFormat() throws IOException {
    rig.attach().write(300 * BLOCK, Samples.noise(2 * BLOCK, 1));
    rig.volume.settle();
    openHead();
    assertThat(numbers(2)).as("kind, a tree").containsExactly(6L, 1L);
    for (int level = 5; level >= 0; level--) {
      Runnable child = reference(level);
      assertThat(numbers(3)).as("blocks, page bytes, intervals").startsWith(2L).endsWith(1L);
      assertThat(bytes(16)).as("holes at both ends").containsOnly(0);
      child.run();
      if (level > 0) {
        assertThat(numbers(1)).containsExactly(5L);
        assertThat(BitSet.valueOf(bytes(16)).stream()).containsExactly(level == 1 ? 300 / 128 : 0);
      }
    }
    assertThat(numbers(1)).containsExactly(4L);
    assertTwoBlocksFrom(300 % 128);
    assertThat(numbers(1)).as("nothing inherited").containsExactly(0L);
    assertThat(page.hasRemaining()).isFalse();
  }

  private void assertTwoBlocksFrom(long first) {
    assertThat(numbers(3)).as("blocks, gap, length").containsExactly(2L, first, 2L);
    Epoch epoch = known(epochs, Epoch::read);
    assertThat(numbers(3)).as("counter, bitmap, run").containsExactly(0L, 0b11L, 2L);
    byte[] blob = rig.backend.blobs.get(known(blobs, BlobId::read));
    int offset = (int) number();
    byte[] plain = new byte[2 * BLOCK];
    for (int i = 0; i < 2; i++) {
      BlockSealer sealer = BlockSealer.of(Samples.KEY, epoch);
      assertThat(
              sealer.open(
                  new Nonce(300 + i, 0),
                  bytes(16),
                  blob,
                  offset + i * BLOCK,
                  BLOCK,
                  plain,
                  i * BLOCK))
          .isTrue();
    }
    assertThat(plain).isEqualTo(Samples.noise(2 * BLOCK, 1));
  }

  private void openHead() {
    page = ByteBuffer.wrap(rig.trusted.root.encode());
    assertThat(page.remaining()).isEqualTo(105);
    assertThat(bytes(3)).as("format, kind, blocks of 4 KiB alone").containsExactly(1, 2, 1);
    open(HashLabel.ROOT, Epoch.read(page), Extent.read(page), bytes(32));
  }

  /** Reads a reference, and returns what opens its page. */
  private Runnable reference(int level) {
    assertThat(number()).isEqualTo(level);
    Epoch epoch = known(epochs, Epoch::read);
    Extent extent = new Extent(known(blobs, BlobId::read), number(), (int) number());
    byte[] hash = bytes(32);
    return () -> open(level == 6 ? HashLabel.ROOT : HashLabel.NODE, epoch, extent, hash);
  }

  private void open(HashLabel label, Epoch epoch, Extent extent, byte[] hash) {
    int offset = (int) extent.offsetBytes();
    byte[] sealed =
        Arrays.copyOfRange(
            rig.backend.blobs.get(extent.blob()), offset, offset + extent.lengthBytes());
    assertThat(label.hash(sealed, 0, sealed.length)).isEqualTo(hash);
    page = ByteBuffer.wrap(PageSealer.open(Samples.KEY, epoch, sealed));
    epochs.clear();
    blobs.clear();
  }

  private <T> T known(List<T> seen, Function<ByteBuffer, T> reader) {
    int place = (int) number();
    if (place == seen.size()) {
      seen.add(reader.apply(page));
    }
    return seen.get(place);
  }

  private List<Long> numbers(int count) {
    return Stream.generate(this::number).limit(count).toList();
  }

  private long number() {
    byte first = page.get();
    return first >= 0 ? first : (first & 0x7f) + 128 * number();
  }

  private byte[] bytes(int count) {
    byte[] bytes = new byte[count];
    page.get(bytes);
    return bytes;
  }
}
