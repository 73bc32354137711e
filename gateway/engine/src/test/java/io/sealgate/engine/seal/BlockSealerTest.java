package io.sealgate.engine.seal;

import static io.sealgate.engine.Samples.KEY;
import static io.sealgate.engine.Samples.noise;
import static io.sealgate.engine.Samples.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BlockSealerTest {
  private static final Nonce NONCE = new Nonce(7, 3);

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and changed in place on purpose.
  private record Block(byte[] sealed, byte[] leaf, int length) {
    static Block seal(BlockSealer sealer, byte[] plain) {
      byte[] sealed = new byte[plain.length + BlockSealer.SPARE_BYTES];
      return new Block(sealed, sealer.seal(NONCE, plain, 0, plain.length, sealed, 0), plain.length);
    }

    /** Null if the block is rejected. */
    byte[] open(BlockSealer sealer, Nonce nonce) {
      byte[] plain = new byte[length];
      return sealer.open(nonce, leaf, sealed, 0, length, plain, 0) ? plain : null;
    }
  }

  static Stream<Arguments> everySchemeAndSize() {
    return Arrays.stream(Scheme.values())
        .flatMap(
            scheme -> Arrays.stream(BlockSize.values()).map(size -> Arguments.of(scheme, size)));
  }

  private static BlockSealer sealer(Scheme scheme, BlockSize size, long salt) {
    return BlockSealer.of(KEY, new Epoch(scheme, size, KEY.version(), 0, salt));
  }

  private static List<byte[]> contents(BlockSize size) {
    int n = size.bytes();
    return List.of(text(n, 1), noise(n, 1), new byte[n], text(n - 1, 1), text(17, 1));
  }

  @ParameterizedTest
  @MethodSource("everySchemeAndSize")
  void aBlockOpensOnlyWithItsOwnPlaceCounterAndEpoch(Scheme scheme, BlockSize size) {
    BlockSealer reader = sealer(scheme, size, 1);
    for (byte[] plain : contents(size)) {
      Block block = Block.seal(sealer(scheme, size, 1), plain);
      byte[] before = block.sealed().clone();
      assertThat(block.open(reader, NONCE)).isEqualTo(plain);
      assertThat(block.sealed()).isEqualTo(before);

      // The tree supplies the leaf, so an adversary's block always meets the true block's leaf.
      for (Nonce other : List.of(new Nonce(8, 3), new Nonce(7, 2))) {
        byte[] moved = new byte[before.length];
        sealer(scheme, size, 1).seal(other, plain, 0, plain.length, moved, 0);
        assertThat(new Block(moved, block.leaf(), plain.length).open(reader, NONCE)).isNull();
      }
      byte[] stale = Block.seal(sealer(scheme, size, 2), plain).sealed();
      assertThat(new Block(stale, block.leaf(), plain.length).open(reader, NONCE)).isNull();
    }
  }

  @ParameterizedTest
  @MethodSource("everySchemeAndSize")
  void flippedBitsAndZerosAreRejected(Scheme scheme, BlockSize size) {
    for (byte[] plain : contents(size)) {
      BlockSealer sealer = sealer(scheme, size, 1);
      Block block = Block.seal(sealer, plain);
      for (int at : new int[] {0, 16, plain.length / 2, plain.length - 1}) {
        block.sealed()[at] ^= 1;
        assertThat(block.open(sealer, NONCE)).isNull();
        block.sealed()[at] ^= 1;
      }
      Arrays.fill(block.sealed(), (byte) 0);
      assertThat(block.open(sealer, NONCE)).isNull();
    }
  }

  @ParameterizedTest
  @MethodSource("everySchemeAndSize")
  void onlyWholeOrderlyBlocksGoWithoutALeaf(Scheme scheme, BlockSize size) {
    boolean sparse = scheme == Scheme.ENTROPY || scheme == Scheme.COMPRESS;
    assertThat(
            contents(size).stream().map(plain -> Block.seal(sealer(scheme, size, 1), plain).leaf()))
        .map(leaf -> leaf == null)
        .containsExactly(sparse, false, sparse, false, false);
  }

  @ParameterizedTest
  @MethodSource("everySchemeAndSize")
  void aShortBlockIsNeverAcceptedWithoutItsLeaf(Scheme scheme, BlockSize size) {
    BlockSealer sealer = sealer(scheme, size, 1);
    Block block = Block.seal(sealer, new byte[32]);
    assertThat(new Block(block.sealed(), null, 32).open(sealer, NONCE)).isNull();
  }

  @Test
  void compressIsRightOnBothSidesOfJustEnoughRoom() {
    for (BlockSize size : BlockSize.values()) {
      for (int where : new int[] {100, size.bytes() - 1000}) {
        int withLeaf = 0;
        for (int zeros = 0; zeros < 400; zeros++) {
          byte[] plain = noise(size.bytes(), zeros);
          Arrays.fill(plain, where, where + zeros, (byte) 0);
          BlockSealer sealer = sealer(Scheme.COMPRESS, size, zeros);
          Block block = Block.seal(sealer, plain);
          assertThat(block.open(sealer, NONCE)).isEqualTo(plain);
          withLeaf += block.leaf() == null ? 0 : 1;
        }
        assertThat(withLeaf).as("%s, zeros at %d", size, where).isBetween(20, 399);
      }
    }
  }

  @Test
  void keysNeverPrint() {
    assertThat(KEY).hasToString("VolumeKey[00000000-0000-0001-0000-000000000002]");
  }
}
