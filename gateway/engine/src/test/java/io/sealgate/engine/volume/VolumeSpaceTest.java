package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.Samples;
import io.sealgate.engine.blockmap.PageRef;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumeSpaceTest {
  private static final int BLOCK = VolumeRig.BLOCK;
  private static final int MIB = 1 << 20;

  private static void fill(VolumeRig rig, int mebibytes) throws IOException {
    byte[] content = Samples.noise(MIB, 1);
    for (int at = 0; at < mebibytes; at++) {
      rig.write((long) at * MIB, content);
    }
  }

  @Test
  void sequentialWritesCollapseToOneIntervalAndCostLittle() throws IOException {
    try (VolumeRig rig = new VolumeRig(100L << 40, Limits.DEFAULT).attach()) {
      fill(rig, 80);
      rig.volume.settle();
      assertThat(rig.trusted.usage.counterIntervals()).isEqualTo(1);
      assertThat(rig.trusted.usage.mappedBytes()).isEqualTo(80 * MIB);
      assertThat(rig.backend.bytesWritten.get()).isLessThan((long) (1.01 * 80 * MIB));

      rig.write(MIB + BLOCK, new byte[3 * MIB]);
      rig.write(79 * MIB, new byte[BLOCK]);
      rig.volume.settle();
      assertThat(rig.trusted.usage.counterIntervals()).isEqualTo(5);
    }
  }

  @Test
  void holesAreSkippedAndTrimmedInOneStep() throws IOException {
    long size = 1L << 50;
    try (VolumeRig rig = new VolumeRig(size, Limits.DEFAULT).attach()) {
      assertThat(rig.volume.allocationAt(512))
          .isEqualTo(new BlockDevice.Allocation(false, size - 512));
      rig.write(size - BLOCK, Samples.noise(BLOCK, 1));
      for (int pass = 0; pass < 2; pass++) {
        assertThat(rig.volume.allocationAt(0))
            .isEqualTo(new BlockDevice.Allocation(false, size - BLOCK));
        assertThat(rig.volume.allocationAt(size - 512))
            .isEqualTo(new BlockDevice.Allocation(true, 512));
        rig.volume.settle();
      }
      rig.volume.trim(0, size);
      rig.volume.settle();
      assertThat(rig.volume.allocationAt(0)).isEqualTo(new BlockDevice.Allocation(false, size));
    }
  }

  @Test
  void volumeGrowsWhileAttached() throws IOException {
    try (VolumeRig rig = new VolumeRig(MIB, Limits.DEFAULT).attach()) {
      assertThatThrownBy(() -> rig.read(MIB, 512)).isInstanceOf(IndexOutOfBoundsException.class);
      rig.volume.growTo(2 * MIB);
      rig.volume.growTo(MIB);
      assertThat(rig.read(MIB, 512)).containsOnly(0);
    }
  }

  @Test
  void trimFreesAllThatNoSnapshotHolds() throws IOException {
    try (VolumeRig rig = new VolumeRig(16 * MIB, Limits.DEFAULT).attach()) {
      fill(rig, 16);
      TrustedState.Snapshot snapshot = rig.trusted.snapshot();
      rig.volume.trim(0, 16 * MIB);
      rig.compact();
      assertThat(rig.backend.storedBytes()).isGreaterThan(16 * MIB);
      rig.trusted.delete(snapshot);
      assertThat(rig.backend.storedBytes()).isLessThan(BLOCK);
      assertThat(rig.volume.isTidy()).isTrue();
      assertThat(rig.ledger.report().pendingSequences()).isEmpty();
    }
  }

  @Test
  void aCollectionFreesWhatACrashLeftUncompacted() throws IOException {
    try (VolumeRig rig = new VolumeRig(16 * MIB, Limits.DEFAULT).attach()) {
      fill(rig, 16);
      rig.volume.settle();
      for (int at = 0; at < 16; at++) {
        rig.volume.trim((long) at * MIB + MIB / 4, 3 * MIB / 4);
      }
      rig.attach();
      assertThat(rig.backend.storedBytes()).isGreaterThan(16 * MIB);

      assertThat(rig.volume.compact()).isTrue();

      assertThat(rig.backend.storedBytes()).isLessThan(5 * MIB);
      assertThat(rig.read(9 * MIB, MIB / 4))
          .isEqualTo(Arrays.copyOf(Samples.noise(MIB, 1), MIB / 4));
      long written = rig.backend.bytesWritten.get();
      assertThat(rig.volume.compact()).isTrue();
      assertThat(rig.backend.bytesWritten.get()).isEqualTo(written);
    }
  }

  @Test
  void coldReadCostsOnePathAndOneBlock() throws IOException {
    try (VolumeRig rig = new VolumeRig(1L << 40, Limits.DEFAULT).attach()) {
      fill(rig, 8);
      rig.volume.settle();
      rig.attachWithoutIndex();
      rig.backend.reads.set(0);
      rig.read(5 * MIB, BLOCK);
      assertThat(rig.backend.reads).hasValue(7);
    }
  }

  @Test
  void replayIsBoundedEvenIfUpkeepNeverRuns() throws IOException {
    try (VolumeRig rig = new VolumeRig(MIB, VolumeRig.TIGHT).attach()) {
      for (int writes = 1; writes < 40; writes++) {
        rig.write(0, new byte[BLOCK]);
        rig.backend.reads.set(0);
        rig.attachWithoutIndex();
        assertThat(rig.backend.reads.get()).isBetween(1, 2 * VolumeRig.TIGHT.journalDeltas());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"true, 10", "false, 1"})
  void replayIsBoundedInBlocksAndInBlobs(boolean appends, int blocksPerWrite) throws IOException {
    Limits limits = new Limits(MIB, 1000, 20, 4, 1L << 36, 65_536, 64 * MIB, 65_536, MIB);
    try (VolumeRig rig = new VolumeRig(MIB, limits).attach()) {
      rig.backend.appends = appends;
      for (int write = 0; write < 30; write++) {
        rig.write(0, new byte[blocksPerWrite * BLOCK]);
        assertThat(rig.replay().changeCount()).isLessThanOrEqualTo(40);
        assertThat(rig.replay().blobCount()).isLessThanOrEqualTo(8);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 350", "2, 14"})
  void epochEndsWithItsBytesOrWhenItsCountersScatter(int stride, int blocks) throws IOException {
    try (VolumeRig rig = new VolumeRig(2 * MIB, VolumeRig.TIGHT).attach()) {
      for (int block = 0; block < blocks; block++) {
        rig.write((long) block * stride * BLOCK, new byte[BLOCK]);
      }
      assertThat(rig.locate(stride).epoch()).isEqualTo(rig.locate(0).epoch());
      assertThat(rig.locate((blocks - 1L) * stride).epoch()).isNotEqualTo(rig.locate(0).epoch());
    }
  }

  @Test
  void trimmingHolesWritesNoPage() throws IOException {
    try (VolumeRig rig = new VolumeRig(MIB, Limits.DEFAULT).attach()) {
      rig.write(0, new byte[BLOCK]);
      rig.volume.settle();
      List<PageRef> path = rig.pathTo(0);
      rig.volume.trim(BLOCK, MIB - BLOCK);
      rig.volume.settle();
      assertThat(rig.pathTo(0)).isEqualTo(path);
    }
  }

  /** With a slow backend, only holding writes back keeps the bound. */
  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "false, true"})
  void steadyRandomOverwritesStayUnderTwiceTheLiveData(boolean slow, boolean damaged)
      throws IOException {
    int blocks = 2048;
    Limits limits = new Limits(MIB, 2048, 32_768, 256, 1L << 36, 65_536, 128 << 10, 65_536, MIB);
    try (VolumeRig rig = new VolumeRig((long) blocks * BLOCK, limits)) {
      rig.background = true;
      fill(rig.attach(), blocks * BLOCK / MIB);
      if (damaged) {
        rig.flip(rig.locate(0));
      }
      rig.backend.onRead = slow ? () -> LockSupport.parkNanos(200_000) : () -> {};
      Random random = new Random(1);
      byte[] block = Samples.noise(BLOCK, 2);
      long peakBytes = 0;
      for (int write = 0; write < 4 * blocks; write++) {
        rig.write((long) random.nextInt(1, blocks) * BLOCK, block);
        peakBytes = Math.max(peakBytes, rig.backend.storedBytes());
      }
      assertThat(peakBytes).isLessThan(2L * blocks * BLOCK);
      assertThat(rig.trusted.events.isEmpty()).isEqualTo(!damaged);
    }
  }
}
