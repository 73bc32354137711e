package io.sealgate.engine.object;

import static io.sealgate.engine.Samples.mixed;
import static io.sealgate.engine.Samples.noise;
import static io.sealgate.engine.Samples.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.tree.Root;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectReadTest {
  @ParameterizedTest
  @EnumSource
  void everyStoredByteOfASmallObjectIsChecked(Scheme scheme) throws IOException {
    try (Rig rig = new Rig(scheme, BlockSize.KIB_4, 1 << 20)) {
      Root root = rig.store(text(4200, 1), noise(30, 1));
      for (byte[] blob : rig.backend.blobs.values()) {
        for (int at = 0; at < blob.length; at += at < 4000 && blob.length > 4000 ? 61 : 1) {
          blob[at] ^= 0x10;
          assertThatThrownBy(() -> rig.read(root)).isInstanceOf(IntegrityException.class);
          blob[at] ^= 0x10;
        }
      }
      assertThat(rig.read(root)).isEqualTo(Rig.concat(text(4200, 1), noise(30, 1)));
    }
  }

  @ParameterizedTest
  @EnumSource
  void swappedBlocksFailJustTheirOwnRangesEvenIfTheirPlaintextIsEqual(Scheme scheme)
      throws IOException {
    try (Rig rig = new Rig(scheme, BlockSize.KIB_4, 1 << 20)) {
      Root root = rig.store(new byte[200_000]);
      byte[] blob = rig.backend.blobs.firstEntry().getValue();
      byte[] second = Arrays.copyOfRange(blob, 4096, 8192);
      System.arraycopy(blob, 8192, blob, 4096, 4096);
      System.arraycopy(second, 0, blob, 8192, 4096);

      assertThatThrownBy(() -> rig.read(root, 9000, 1))
          .isInstanceOfSatisfying(
              IntegrityException.class,
              e ->
                  assertThat(new long[] {e.offsetBytes(), e.lengthBytes()})
                      .containsExactly(8192, 4096));
      assertThatThrownBy(() -> rig.read(root, 4096, 1)).isInstanceOf(IntegrityException.class);
      assertThat(rig.read(root, 0, 4096)).isEqualTo(new byte[4096]);
      assertThat(rig.read(root, 12_288, 100_000)).isEqualTo(new byte[100_000]);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anOlderShorterOrAbsentBlobIsDamage(Scheme scheme) throws IOException {
    try (Rig rig = new Rig(scheme, BlockSize.KIB_16, 1 << 20)) {
      rig.store(text(300_000, 1));
      Root root = rig.store(text(300_000, 1));
      BlobId id = rig.backend.blobs.lastKey();
      byte[] latest = rig.backend.blobs.get(id);

      rig.backend.blobs.put(id, rig.backend.blobs.firstEntry().getValue());
      assertThatThrownBy(() -> rig.read(root)).hasMessageContaining("not the one that was written");
      assertThatThrownBy(() -> rig.read(root, 5, 5)).isInstanceOf(IntegrityException.class);
      rig.backend.blobs.put(id, Arrays.copyOf(latest, latest.length - 1));
      assertThatThrownBy(() -> rig.read(root))
          .isInstanceOf(IntegrityException.class)
          .hasMessageEndingWith("is truncated");
      rig.backend.blobs.remove(id);
      assertThatThrownBy(() -> rig.read(root, 5, 5))
          .isInstanceOf(IntegrityException.class)
          .hasMessageEndingWith("is missing");
    }
  }

  @Test
  void aDownloadInLargeRangesFindsDamageToAnyPageThoughTheIndexHasACopy() throws IOException {
    try (Rig rig = new Rig(Scheme.MERKLE, BlockSize.KIB_64, 3 << 20)) {
      Root root = rig.store(noise(7 << 20, 1), noise(2 << 20, 2));
      ThrowingCallable download =
          () -> {
            for (int at = 0; at < root.lengthBytes(); at += 1 << 20) {
              rig.read(root, at, 1 << 20);
            }
          };
      assertThatCode(download).doesNotThrowAnyException();
      assertThat(rig.backend.blobs).hasSize(5);
      for (byte[] blob : rig.backend.blobs.values()) {
        blob[blob.length - 1] ^= 1;
        assertThatThrownBy(download).hasMessageStartingWith("an index page");
        blob[blob.length - 1] ^= 1;
      }
    }
  }

  @Test
  void anUnreachableBackendIsNotDamage() throws IOException {
    try (Rig rig = new Rig(Scheme.MERKLE, BlockSize.KIB_64, 200_000)) {
      Root root = rig.store(noise(500_000, 1));
      for (int steps = 0; steps < 4; steps++) {
        rig.backend.stepsUntilFailure = steps;
        assertThatThrownBy(() -> rig.read(root)).isInstanceOf(UnavailableException.class);
      }
    }
  }

  @Test
  void aSmallObjectTakesOneBackendRead() throws IOException {
    try (Rig rig = new Rig(Scheme.MERKLE, BlockSize.KIB_64, 1 << 20)) {
      assertThat(rig.read(rig.store(noise(4096, 1)))).isEqualTo(noise(4096, 1));
      assertThat(rig.backend.reads).isEqualTo(1);
    }
  }

  /** With a run for each blob of one piece, these are trees of two and three levels. */
  @ParameterizedTest
  @ValueSource(ints = {127, 128, 129, 130, 257})
  void aRangeCostsAPagePerLevelAndItsOwnBlock(int runs) throws IOException {
    try (Rig rig = new Rig(Scheme.MERKLE, BlockSize.KIB_4, 1)) {
      byte[] content = noise(runs * 65_536, runs);
      Root root = rig.store(content);
      rig.indexed.clear();

      int at = content.length - 70_000;
      assertThat(rig.read(root, at, 10)).isEqualTo(Arrays.copyOfRange(content, at, at + 10));
      assertThat(rig.backend.reads).isBetween(3, 4);
      assertThat(rig.backend.bytesRead).isLessThan(16_000);
      assertThat(rig.read(root)).isEqualTo(content);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {128, 129, 256, 10_000})
  void aRangeOfManyPartsCostsLittle(int count) throws IOException {
    try (Rig rig = new Rig(Scheme.MERKLE, BlockSize.KIB_64, 100_000)) {
      byte[][] parts = IntStream.range(0, count).mapToObj(n -> noise(7, n)).toArray(byte[][]::new);
      Root root = rig.store(parts);
      rig.indexed.clear();

      assertThat(rig.read(root, 7L * (count - 1), 7)).isEqualTo(parts[count - 1]);
      assertThat(rig.backend.reads).isLessThanOrEqualTo(3);
      assertThat(rig.backend.bytesRead).isLessThan(25_000);
      assertThat(rig.read(root)).isEqualTo(Rig.concat(parts));
    }
  }

  @Test
  void theIndexServesRangesAndIsRepairedAndRefilledFromTheBackend() throws IOException {
    try (Rig rig = new Rig(Scheme.MERKLE, BlockSize.KIB_4, 8 << 20)) {
      byte[] content = mixed(3 << 20, 1);
      Root root = rig.store(content);
      assertThat(backendReadsForARange(rig, root, content)).isEqualTo(1);

      rig.indexed.values().forEach(page -> page[20] ^= 1);
      assertThat(backendReadsForARange(rig, root, content)).isEqualTo(3);
      assertThat(backendReadsForARange(rig, root, content)).isEqualTo(1);

      rig.indexed.clear();
      assertThat(backendReadsForARange(rig, root, content)).isEqualTo(3);
      assertThat(backendReadsForARange(rig, root, content)).isEqualTo(1);
    }
  }

  private static int backendReadsForARange(Rig rig, Root root, byte[] content) throws IOException {
    rig.restart();
    rig.backend.reads = 0;
    assertThat(rig.read(root, 2_000_000, 99))
        .isEqualTo(Arrays.copyOfRange(content, 2_000_000, 2_000_099));
    return rig.backend.reads;
  }
}
