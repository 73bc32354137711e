package io.sealgate.engine.object;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.Samples;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.tree.Root;
import io.sealgate.engine.tree.Subtree;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Trees that only someone with the key could seal: each page matches its hash. */
class MalformedTreeTest {
  private static final byte[] CONTENT = Samples.noise(200_000, 1);

  @AutoClose private final Rig rig = new Rig(Scheme.MERKLE, BlockSize.KIB_4, 1 << 20);

  @ParameterizedTest
  @CsvSource({"1, holds less", "-1, holds more"})
  void childrenMustAddUpToTheirParent(int excess, String cause) throws IOException {
    Root list = withLength(rig.store(CONTENT, CONTENT), 2L * CONTENT.length + excess);

    assertThatThrownBy(() -> rig.read(list))
        .isInstanceOf(IntegrityException.class)
        .hasMessageContaining(cause);
    assertThatThrownBy(() -> rig.read(join(list, rig.store(CONTENT)), 5, 10))
        .isInstanceOf(IntegrityException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aLeafsBlocksMustFitBeforeIt() throws IOException {
    Root root = withLength(rig.store(CONTENT), Long.MAX_VALUE);

    assertThatThrownBy(() -> rig.read(root, 1L << 50, 10))
        .isInstanceOf(IntegrityException.class)
        .hasMessageContaining("more blocks");
  }

  @Test
  void aTreeMayBeOnlySoDeep() throws IOException {
    Root part = rig.store(new byte[] {7});
    Root root = part;
    for (int levels = 1; levels < RangeRead.MOST_LEVELS; levels++) {
      root = join(root, part);
    }
    Root tooDeep = join(root, part);

    assertThat(rig.read(root)).hasSize(RangeRead.MOST_LEVELS).containsOnly(7);
    assertThatThrownBy(() -> rig.read(tooDeep))
        .isInstanceOf(IntegrityException.class)
        .hasMessageContaining("deeper");
  }

  @Test
  void aRootThatNamesAnotherBlockSizeSpoilsNoReadOfTheTrueOne() throws IOException {
    byte[] content = Samples.noise(3 << 20, 2);
    Root root = rig.store(content);
    Epoch real = root.top().orElseThrow().epoch();
    Root forged =
        withEpoch(
            root,
            new Epoch(
                real.scheme(),
                BlockSize.KIB_16,
                real.keyVersion(),
                real.saltHigh(),
                real.saltLow()));

    assertThatThrownBy(() -> rig.read(forged)).isInstanceOf(IntegrityException.class);

    assertThat(rig.read(root)).isEqualTo(content);
  }

  @ParameterizedTest
  @CsvSource({"4096, 0", "200000, 0", "200000, 1"})
  void aPageInMemoryDoesNotVouchForAnotherSalt(int lengthBytes, int offset) throws IOException {
    try (Rig xts = new Rig(Scheme.MERKLE_XTS, BlockSize.KIB_4, 1 << 20)) {
      Root root = xts.store(Samples.noise(lengthBytes, 3));
      Epoch real = root.top().orElseThrow().epoch();
      Root forged =
          withEpoch(root, new Epoch(real.scheme(), real.blockSize(), real.keyVersion(), 1, 2));
      xts.read(root);

      assertThatThrownBy(() -> xts.read(forged, offset, lengthBytes - offset))
          .hasMessageContaining("not the key");
    }
  }

  private static Root withEpoch(Root root, Epoch epoch) {
    Subtree top = root.top().orElseThrow();
    return Root.of(new Subtree(epoch, top.label(), top.lengthBytes(), top.page(), top.hash()));
  }

  private Root join(Root first, Root second) throws IOException {
    return rig.writer.join(rig.policy, List.of(first, second)).root();
  }

  private static Root withLength(Root root, long lengthBytes) {
    Subtree top = root.top().orElseThrow();
    return Root.of(new Subtree(top.epoch(), top.label(), lengthBytes, top.page(), top.hash()));
  }
}
