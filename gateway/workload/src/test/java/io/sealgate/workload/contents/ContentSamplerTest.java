package io.sealgate.workload.contents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sealgate.contract.Contents;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Nonce;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.VolumeKey;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ContentSamplerTest {
  private static final int KIB = 1024;
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void agreesWithTheSealersAtEveryBlockSize() {
    byte[] data = new byte[4096 * KIB];
    for (int at = 0; at < data.length; ) {
      int end = Math.min(data.length, at + (100 << random.nextInt(12)));
      // Alphabets on both sides of each entropy threshold, and of what LZ4 can shrink.
      int alphabet = List.of(2, 16, 64, 200, 230, 250, 256, 256).get(random.nextInt(8));
      for (; at < end; at++) {
        data[at] = (byte) random.nextInt(alphabet);
      }
    }
    ContentSampler sampler = new ContentSampler();
    sampler.sample(0, data, 0, data.length);
    Contents found = sampler.drain();

    List<BlockSize> sizes = List.of(BlockSize.values());
    for (int i = 0; i < sizes.size(); i++) {
      long noisy = bytesWithLeaf(data, Scheme.ENTROPY, sizes.get(i));
      long incompressible = bytesWithLeaf(data, Scheme.COMPRESS, sizes.get(i));
      assertThat(List.of(noisy, incompressible)).allMatch(n -> n > 0 && n < data.length);
      assertThat(found.getRandomBytesByBlockSize(i)).isEqualTo(noisy);
      assertThat(found.getEntropyLeaves().getBytesByBlockSize(i)).isEqualTo(noisy);
      assertThat(found.getCompressibleBytesByBlockSize(i)).isEqualTo(data.length - incompressible);
      assertThat(found.getCompressLeaves().getBytesByBlockSize(i)).isEqualTo(incompressible);
    }
    assertThat(sampler.drain()).isEqualTo(Contents.getDefaultInstance());
  }

  @Test
  void smallWritesStandInForLargerBlocks() {
    ContentSampler sampler = new ContentSampler();
    for (int i = 0; i < 64; i++) {
      sampler.sample(i * 28L * KIB, i % 8 == 7 ? new byte[4 * KIB] : noise(4 * KIB), 0, 4 * KIB);
    }
    Contents found = sampler.drain();

    assertThat(found.getRandomBytesByBlockSizeList()).containsExactly(224L * KIB, 128L * KIB, 0L);
    assertThat(found.getWholeBytesByBlockSizeList()).containsExactly(256L * KIB, 0L, 0L);
    assertThat(found.getBytesByEntropy(0)).isEqualTo(32 * KIB);
    assertThat(found.getBytesByEntropy(63)).isEqualTo(224 * KIB);
  }

  @Test
  void tellsLongRunsOfLeavesFromShortOnes() {
    byte[] data = new byte[64 * KIB];
    for (int block : List.of(0, 1, 2, 3, 8, 10)) {
      System.arraycopy(noise(4 * KIB), 0, data, block * 4 * KIB, 4 * KIB);
    }
    ContentSampler sampler = new ContentSampler();
    sampler.sample(0, data, 0, data.length);
    Contents found = sampler.drain();

    assertThat(found.getEntropyLeaves().getFollowingBytesByBlockSize(0)).isEqualTo(6 * 4 * KIB);
    assertThat(found.getEntropyLeaves().getContinuingBytesByBlockSize(0)).isEqualTo(3 * 4 * KIB);
  }

  @Test
  void judgesOnlyAlignedBlocks() {
    ContentSampler sampler = new ContentSampler();
    sampler.sample(512, noise(4 * KIB), 0, 4 * KIB);
    assertThat(sampler.drain().getAssessedBytes()).isZero();
    sampler.sample(512, noise(9 * KIB), 100, 8 * KIB);
    assertThat(sampler.drain().getAssessedBytes()).isEqualTo(4 * KIB);
  }

  @Test
  void sparseSamplesStandForAllAndDoNotFallInStepWithPeriodicData() {
    byte[] noise = noise(64 * KIB);
    byte[] zeros = new byte[64 * KIB];
    long total = 32L << 30;
    ContentSampler sampler = ContentSampler.settled();
    for (long offset = 0; offset < total; offset += 64 * KIB) {
      sampler.sample(offset, offset % (512 * KIB) < 128 * KIB ? noise : zeros, 0, 64 * KIB);
    }
    Contents found = sampler.drain();

    assertThat(found.getAssessedBytes()).isEqualTo(total);
    assertThat((double) found.getRandomBytesByBlockSize(2) / total).isCloseTo(0.25, within(0.06));
  }

  @Test
  void samplesThinOutToOneIn1024() {
    long sampled = 0;
    long standFor = 0;
    for (long position = 0; position < 16L << 30; position += 64 * KIB) {
      int weight = Schedule.weightAt(position);
      sampled += weight > 0 && position >= Schedule.SETTLED_BYTES ? 64 * KIB : 0;
      standFor += weight * 64L * KIB;
    }
    assertThat(standFor).isEqualTo(16L << 30);
    assertThat(sampled).isEqualTo((8L << 30) / 1024);
  }

  private byte[] noise(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static long bytesWithLeaf(byte[] data, Scheme scheme, BlockSize size) {
    VolumeKey key = new VolumeKey(new UUID(0, 1), new byte[32]);
    BlockSealer sealer = BlockSealer.of(key, new Epoch(scheme, size, key.version(), 1, 2));
    byte[] sealed = new byte[size.bytes() + BlockSealer.SPARE_BYTES];
    long bytes = 0;
    for (int at = 0; at < data.length; at += size.bytes()) {
      if (sealer.seal(Nonce.first(at), data, at, size.bytes(), sealed, 0) != null) {
        bytes += size.bytes();
      }
    }
    return bytes;
  }
}
