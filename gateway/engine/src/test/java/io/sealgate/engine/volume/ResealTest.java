package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.Samples;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blockmap.Addresses;
import io.sealgate.engine.blockmap.PageRef;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Scheme;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResealTest {
  private static final int BLOCK = VolumeRig.BLOCK;
  private static final int CHUNK = Layout.CHUNK_BYTES;
  private static final byte[] CONTENT = Samples.text(32 * CHUNK, 1);

  private VolumeRig rig;

  @AfterEach
  void close() {
    rig.close();
  }

  private void store(BlockSize size) throws IOException {
    rig = new VolumeRig(Scheme.MERKLE, size, 100L << 40, VolumeRig.TIGHT).attach();
    rig.write(0, CONTENT);
    rig.volume.settle();
  }

  @ParameterizedTest
  @CsvSource({"KIB_4, KIB_4", "KIB_4, KIB_64", "KIB_64, KIB_4", "KIB_16, KIB_64", "KIB_64, KIB_16"})
  void movesEveryBlockOnceAndLeavesHolesAlone(BlockSize from, BlockSize to) throws IOException {
    store(from);
    long far = 99L << 40;
    rig.write(far, Arrays.copyOf(CONTENT, CHUNK));

    rig.sealWith(Scheme.ENTROPY, to);

    assertThat(rig.resealAll().movedBytes()).isEqualTo(CONTENT.length + CHUNK);
    assertThat(rig.volume.finishResealing()).isTrue();
    assertThat(rig.resealAll().movedBytes()).isZero();
    assertThat(rig.trusted.root.sizes()).containsExactly(to);
    assertThat(rig.epochs())
        .allMatch(epoch -> epoch.scheme() == Scheme.ENTROPY && epoch.blockSize() == to);
    assertThat(rig.trusted.usage.mappedBytes()).isEqualTo(CONTENT.length + CHUNK);
    assertThat(rig.compact()).isTrue();
    assertThat(rig.trusted.storedBytes()).isLessThan(CONTENT.length * 3L / 2);
    rig.attachWithoutIndex();
    assertThat(rig.read(0, CONTENT.length)).isEqualTo(CONTENT);
    assertThat(rig.read(far, CHUNK)).isEqualTo(Arrays.copyOf(CONTENT, CHUNK));
  }

  @Test
  void damagedBlockStaysDamagedAndItsNeighboursStayWritable() throws IOException {
    store(BlockSize.KIB_4);
    rig.flip(rig.locate(100));
    rig.sealWith(Scheme.COMPRESS, BlockSize.KIB_64);

    Resealed pass = rig.resealAll();

    assertThat(pass.damagedBytes()).isEqualTo(CHUNK);
    assertThat(pass.movedBytes()).isEqualTo(CONTENT.length - CHUNK);
    assertThat(rig.volume.finishResealing()).isFalse();
    assertThat(rig.trusted.events)
        .extracting(IntegrityException::offsetBytes)
        .containsOnly(100L * BLOCK);
    assertThatThrownBy(() -> rig.read(100 * BLOCK, BLOCK)).isInstanceOf(IntegrityException.class);

    rig.write(101 * BLOCK, Arrays.copyOfRange(CONTENT, 101 * BLOCK, 102 * BLOCK));
    rig.write(100 * BLOCK, Arrays.copyOfRange(CONTENT, 100 * BLOCK, 101 * BLOCK));
    assertThat(rig.resealAll().movedBytes()).isEqualTo(CHUNK);
    assertThat(rig.volume.finishResealing()).isTrue();
    assertThat(rig.read(0, CONTENT.length)).isEqualTo(CONTENT);
  }

  @Test
  void smallBlocksHealTheLargeOneBeneathThem() throws IOException {
    store(BlockSize.KIB_64);
    rig.flip(rig.locate(Addresses.of(BlockSize.KIB_64, CHUNK)));
    rig.sealWith(Scheme.MERKLE, BlockSize.KIB_4);

    for (int at = CHUNK; at < 2 * CHUNK; at += BLOCK) {
      assertThatThrownBy(() -> rig.read(CHUNK, CHUNK)).isInstanceOf(IntegrityException.class);
      rig.write(at, Arrays.copyOfRange(CONTENT, at, at + BLOCK));
    }

    assertThat(rig.resealAll().damagedBytes()).isZero();
    assertThat(rig.volume.finishResealing()).isTrue();
    assertThat(rig.read(0, CONTENT.length)).isEqualTo(CONTENT);
  }

  @Test
  void trimOfASmallBlockDoesNotUncoverTheLargeOne() throws IOException {
    store(BlockSize.KIB_64);
    rig.sealWith(Scheme.MERKLE, BlockSize.KIB_4);
    rig.write(BLOCK, new byte[BLOCK]);

    rig.volume.trim(BLOCK, 512);

    assertThat(rig.read(BLOCK, BLOCK)).containsOnly(0);
  }

  @ParameterizedTest
  @CsvSource({"KIB_4, KIB_64", "KIB_64, KIB_4"})
  void lostTreeIsNeitherTakenForHolesNorKeepsWritesFromBeingRead(BlockSize from, BlockSize to)
      throws IOException {
    store(from);
    PageRef top = rig.replay().tree().page();
    rig.flip(top);
    rig.attachWithoutIndex();
    byte[] fresh = Samples.noise(CHUNK, 2);
    rig.write(0, fresh);

    rig.sealWith(Scheme.ENTROPY, to);
    rig.write(CHUNK, fresh);
    assertThat(rig.resealAll().damagedBytes()).isPositive();
    assertThat(rig.volume.finishResealing()).isFalse();

    rig.attachWithoutIndex();
    assertThat(rig.read(0, CHUNK)).isEqualTo(fresh);
    assertThat(rig.read(CHUNK, CHUNK)).isEqualTo(fresh);
    assertThatThrownBy(() -> rig.read(2 * CHUNK, BLOCK)).isInstanceOf(IntegrityException.class);

    rig.flip(top);
    assertThat(rig.resealAll().damagedBytes()).isZero();
    assertThat(rig.volume.finishResealing()).isTrue();
    assertThat(rig.compact()).isTrue();
    byte[] expected = CONTENT.clone();
    System.arraycopy(fresh, 0, expected, 0, CHUNK);
    System.arraycopy(fresh, 0, expected, CHUNK, CHUNK);
    assertThat(rig.read(0, CONTENT.length)).isEqualTo(expected);
  }

  @Test
  void writeToSpaceThatIsAddedWhileAPassEndsIsKept() throws IOException {
    storeSmall(4 * CHUNK);
    rig.sealWith(Scheme.MERKLE, BlockSize.KIB_64);
    rig.resealAll();
    rig.trusted.beforeCommit =
        () -> {
          rig.trusted.beforeCommit = () -> {};
          rig.volume.growTo(8 * CHUNK);
          rig.indexed.clear();
          rig.backend.badSector = (id, at) -> true;
          assertThatNoException().isThrownBy(() -> rig.write(5 * CHUNK, Samples.noise(BLOCK, 2)));
          rig.backend.badSector = (id, at) -> false;
        };

    rig.volume.finishResealing();

    assertThat(rig.read(5 * CHUNK, BLOCK)).isEqualTo(Samples.noise(BLOCK, 2));
  }

  @Test
  void stepMakesDurableTheCachedWritesThatItSkipped() throws IOException {
    storeSmall(CHUNK);
    rig.attachWithoutIndex();
    rig.sealWith(Scheme.ENTROPY, BlockSize.KIB_4);
    rig.backend.onRead =
        () -> {
          rig.backend.onRead = () -> {};
          assertThatNoException().isThrownBy(() -> rig.write(0, Samples.text(CHUNK, 2)));
        };

    assertThat(rig.resealAll().movedBytes()).isZero();

    assertThat(rig.attach().epochs()).extracting(Epoch::scheme).containsOnly(Scheme.ENTROPY);
  }

  @ParameterizedTest
  @CsvSource({"KIB_64, false", "KIB_64, true", "KIB_4, false", "KIB_4, true"})
  void damagedBlockThatReachesPastTheEndCanBeHealed(BlockSize next, boolean trim)
      throws IOException {
    storeSmall(CHUNK - BLOCK);
    rig.sealWith(Scheme.MERKLE, BlockSize.KIB_64);
    rig.resealAll();
    assertThat(rig.volume.finishResealing()).isTrue();
    rig.flip(rig.locate(Addresses.of(BlockSize.KIB_64, 0)));
    rig.sealWith(Scheme.MERKLE, next);
    byte[] expected = new byte[CHUNK];

    if (trim) {
      rig.volume.trim(0, CHUNK - BLOCK);
    } else {
      Arrays.fill(expected, 0, CHUNK - BLOCK, (byte) 7);
      rig.write(0, Arrays.copyOf(expected, CHUNK - BLOCK));
    }

    assertThat(rig.resealAll().damagedBytes()).isZero();
    assertThat(rig.volume.finishResealing()).isTrue();
    rig.volume.growTo(CHUNK);
    assertThat(rig.read(0, CHUNK)).isEqualTo(expected);
  }

  @Test
  void absentBackendIsNoDamageToATrimBetweenSizes() throws IOException {
    store(BlockSize.KIB_4);
    rig.attachWithoutIndex();
    rig.sealWith(Scheme.MERKLE, BlockSize.KIB_64);
    rig.backend.away = true;

    assertThatThrownBy(() -> rig.volume.trim(BLOCK, BLOCK))
        .isInstanceOf(UnavailableException.class);
  }

  /** A write-back volume, with up to a chunk in it. */
  private void storeSmall(int sizeBytes) throws IOException {
    rig = new VolumeRig(sizeBytes, Limits.DEFAULT);
    rig.writeBack = true;
    rig.attach().write(0, Arrays.copyOf(CONTENT, Math.min(sizeBytes, CHUNK)));
    rig.volume.settle();
  }
}
