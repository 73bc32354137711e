package io.sealgate.workload.meter;

import static io.sealgate.workload.meter.WorkloadMeter.DISK;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Exposure;
import io.sealgate.contract.PageTraffic;
import io.sealgate.contract.Requests;
import io.sealgate.contract.Workload;
import io.sealgate.contract.sums.Workloads;
import io.sealgate.engine.index.PageMeter.Traffic;
import io.sealgate.engine.plaintext.Access;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WorkloadMeterTest {
  private static final int KIB = 1024;

  private final WorkloadMeter meter = new WorkloadMeter(4 * KIB);
  private long nanos;

  @Test
  void countsRequestsBySizeAndLatency() {
    meter.countRequest(new Access(false, 0, 0, 4 * KIB, 0), DISK, 0, 8_000);
    meter.countRequest(new Access(false, 0, 0, 4 * KIB + 1, 0), DISK, 10_000, 18_001);
    meter.countRequest(new Access(true, 7, 0, 0, 0), 0, 0, 1);

    Workload workload = meter.drain();
    Requests reads = workload.getReads();
    assertThat(reads.getCount()).isEqualTo(2);
    assertThat(reads.getBytes()).isEqualTo(8193);
    assertThat(reads.getNanos()).isEqualTo(16_001);
    assertThat(reads.getCountBySizeList()).hasSize(14).endsWith(0L, 1L, 1L);
    assertThat(reads.getBytesBySizeList()).hasSize(14).endsWith(0L, 4096L, 4097L);
    assertThat(reads.getCountByLatencyList()).containsExactly(0L, 0L, 0L, 1L, 1L);
    assertThat(workload.getWrites().getCountBySizeList()).containsExactly(1L);
    assertThat(workload.getWrites().getBlocksByBlockSizeList()).isEmpty();
    assertThat(Workloads.isEmpty(workload)).isFalse();
    assertThat(Workloads.isEmpty(meter.drain())).isTrue();
  }

  @Test
  void countsWholeAndPartialBlocksAtEachSize() {
    read(12 * KIB, 8 * KIB, DISK);
    Requests straddling = meter.drain().getReads();
    assertThat(straddling.getBlocksByBlockSizeList()).containsExactly(2L, 2L, 1L);
    assertThat(straddling.getPartialBlocksByBlockSizeList()).containsExactly(0L, 2L, 1L);

    read(0, 70_000, 70_000);
    Requests wholeObject = meter.drain().getReads();
    assertThat(wholeObject.getBlocksByBlockSizeList()).containsExactly(18L, 5L, 2L);
    assertThat(wholeObject.getPartialBlocksByBlockSizeList()).isEmpty();
  }

  @Test
  void interleavedScansAreSequentialButABackwardOneIsNot() {
    for (long i = 0; i < 100; i++) {
      read(i * KIB, KIB, DISK);
      read((1L << 30) + i * KIB, KIB, DISK);
    }
    assertThat(meter.drain().getReads().getSequential()).isBetween(194L, 198L);

    for (long i = 1000; i > 500; i--) {
      read(i * KIB, KIB, DISK);
    }
    assertThat(meter.drain().getReads().getSequential()).isZero();

    read(0, KIB, 10 * KIB);
    assertThat(meter.drain().getReads().getSequential()).isEqualTo(1);
  }

  @Test
  void aScanIsSequentialEvenIfItsRequestsFinishOutOfOrder() {
    for (long block : new long[] {3, 1, 0, 2}) {
      meter.countRequest(new Access(true, 0, block * KIB, KIB, 0), DISK, block, 100 + nanos++);
    }
    assertThat(meter.drain().getWrites().getSequential()).isEqualTo(3);
  }

  @Test
  void randomRequestsAreHardlyEverSequential() {
    Random random = new Random(1);
    for (int i = 0; i < 10_000; i++) {
      read(random.nextLong(16_384) * 4 * KIB, 4 * KIB, DISK);
    }
    assertThat(meter.drain().getReads().getSequential()).isLessThan(100);
  }

  @Test
  void pagesFromMemoryMoveNoBytes() {
    meter.count(Traffic.FROM_MEMORY, 1);
    meter.count(Traffic.FROM_INDEX, 10);
    meter.count(Traffic.FROM_BACKEND, 100);
    meter.count(Traffic.WRITTEN, 1000);

    assertThat(meter.drain().getPages())
        .isEqualTo(
            PageTraffic.newBuilder()
                .setFromMemory(1)
                .setFromIndex(1)
                .setFromBackend(1)
                .setReadBytes(110)
                .setWritten(1)
                .setWrittenBytes(1000)
                .build());
  }

  @Test
  void drainingBesideRequestsLosesNone() {
    Runnable requests =
        () -> {
          for (int i = 0; i < 20_000; i++) {
            meter.count(Traffic.FROM_INDEX, 3);
            meter.countRequest(new Access(false, 0, 0, KIB, 0), DISK, 0, 1);
          }
        };
    CompletableFuture<Void> first = CompletableFuture.runAsync(requests);
    CompletableFuture<Void> done =
        CompletableFuture.allOf(first, CompletableFuture.runAsync(requests));
    Workload sum = Workloads.NONE;
    while (!done.isDone()) {
      sum = Workloads.add(sum, meter.drain());
    }
    sum = Workloads.add(sum, meter.drain());

    assertThat(sum.getReads().getCount()).isEqualTo(40_000);
    assertThat(sum.getPages().getReadBytes()).isEqualTo(120_000);
    assertThat(sum.getReuse().getRereadBytesList()).containsExactly(39_999L * 4 * KIB);
  }

  @Test
  void addingSumsListsOfAnyLengthAndKeepsTheLargerMaximum() {
    Workload first = workload(List.of(1L), 0.5, 7);
    Workload second = workload(List.of(2L, 0L, 3L), 2, 4);
    Workload sum = workload(List.of(3L, 0L, 3L), 2.5, 7);

    assertThat(Workloads.add(first, second)).isEqualTo(sum);
    assertThat(Workloads.sum(List.of(second, Workloads.NONE, first))).isEqualTo(sum);
  }

  private static Workload workload(List<Long> sizes, double seconds, long maxBytes) {
    return Workload.newBuilder()
        .setReads(Requests.newBuilder().addAllCountBySize(sizes))
        .setExposure(Exposure.newBuilder().setSeconds(seconds).setMaxHeldBytes(maxBytes))
        .build();
  }

  private void read(long offsetBytes, long lengthBytes, long objectBytes) {
    meter.countRequest(
        new Access(false, 0, offsetBytes, lengthBytes, 0), objectBytes, nanos, ++nanos);
  }
}
