package io.sealgate.engine.plaintext;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.plaintext.KeptBlocks.Use;
import io.sealgate.engine.seal.BlockSize;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VolumePlaintextTest {
  private static final int BLOCK = 4096;
  private static final long FILE = 7;

  private final AtomicLong nanos = new AtomicLong(-5);
  private final PlaintextMemory memory = new PlaintextMemory(8 * BLOCK, nanos::get);
  private final VolumePlaintext volume = open(KeepPolicy.KEEP);

  @Test
  void alwaysSealTakesNoMemory() {
    volume.follow(KeepPolicy.ALWAYS_SEAL, BlockSize.KIB_4);
    assertThat(write()).isSameAs(Use.NONE);
    assertThat(memory.slabs.contents()).isEmpty();
  }

  @Test
  void anotherVersionIsNeverServed() {
    Blocks.offer(write(), 0, 1, BLOCK);
    assertThat(Blocks.copy(read(), 0, 2, BLOCK)).isFalse();
    assertThat(Blocks.copy(read(), 0, 1, BLOCK)).isTrue();
  }

  @Test
  void theSamePolicyAgainWipesNothing() {
    Blocks.offer(write(), 0, 1, BLOCK);
    volume.follow(KeepPolicy.KEEP, BlockSize.KIB_4);
    assertThat(volume.held().bytes()).isEqualTo(BLOCK);
  }

  @Test
  void aRequestUnderWayKeepsNothingAfterAWipe() {
    List<Runnable> wipes =
        List.of(
            volume::wipe,
            () -> volume.supersede(FILE, Use.NONE),
            () -> volume.follow(KeepPolicy.ALWAYS_SEAL, BlockSize.KIB_4),
            volume::close);
    for (Runnable wipe : wipes) {
      volume.follow(KeepPolicy.KEEP, BlockSize.KIB_4);
      Use slow = read();
      Blocks.offer(slow, 0, 1, BLOCK);
      assertThat(Blocks.unwipedBytes(memory)).isEqualTo(BLOCK);
      wipe.run();
      Blocks.offer(slow, BLOCK, 2, BLOCK);
      assertThat(slow.letWait(BLOCK, BLOCK, () -> {})).isNull();
      assertThat(Blocks.unwipedBytes(memory)).isZero();
    }
    volume.follow(KeepPolicy.PERFORMANCE, BlockSize.KIB_4);
    assertThat(read()).isSameAs(Use.NONE);
  }

  @Test
  void changesToOtherFilesDoNotDisturbARequest() {
    Use slow = write();
    for (long other = FILE + 1; other < 5000; other++) {
      volume.supersede(other, Use.NONE);
    }
    assertThat(slow.letWait(0, BLOCK, () -> {})).isNotNull();
  }

  @Test
  void aShorterSuccessorLeavesNothingOfTheOldFile() {
    Blocks.offer(read(), BLOCK, 1, BLOCK);
    Use successor = write();
    Blocks.offer(successor, 0, 2, 100);
    volume.supersede(FILE, successor);
    assertThat(Blocks.unwipedBytes(memory)).isEqualTo(100);
    assertThat(Blocks.copy(read(), 0, 2, 100)).isTrue();
  }

  @Test
  void aFailedWriteLeavesNothingOfItself() {
    Blocks.offer(read(), BLOCK, 1, 100);
    Use failed = write();
    Blocks.offer(failed, 0, 2, BLOCK);
    volume.abandon(failed);
    Blocks.offer(failed, 2 * BLOCK, 3, BLOCK);
    assertThat(Blocks.unwipedBytes(memory)).isEqualTo(100);
  }

  @Test
  void aLateOfferExpiresWithItsOwnRequest() {
    volume.follow(KeepPolicy.PERFORMANCE.withThreshold(1), BlockSize.KIB_4);
    Use early = write();
    Blocks.offer(read(), BLOCK, 1, 100);
    Blocks.offer(early, 0, 2, BLOCK);
    read();
    assertThat(volume.held().bytes()).isEqualTo(BLOCK + 100);
    read();
    assertThat(volume.held().bytes()).isEqualTo(100);
    Blocks.offer(early, 0, 2, BLOCK);
    assertThat(volume.held().bytes()).isEqualTo(100);
  }

  @Test
  void aWaitingBlockThatWasTrimmedIsNotKeptWhenItIsSealed() {
    KeptBlocks.Waiting trimmed = write().letWait(0, 2 * BLOCK, () -> {});
    KeptBlocks.Waiting beside = write().letWait(2 * BLOCK, BLOCK, () -> {});
    volume.forget(FILE, BLOCK, 2 * BLOCK);
    trimmed.sealed(Blocks.version(1), Blocks.plain(1, 2 * BLOCK));
    beside.sealed(Blocks.version(2), Blocks.plain(2, BLOCK));
    assertThat(Blocks.unwipedBytes(memory)).isEqualTo(BLOCK);
    assertThat(Blocks.copy(read(), 2 * BLOCK, 2, BLOCK)).isTrue();
  }

  @Test
  void idlenessWipesWhatAwaitsReuseButNotWhatIsKept() {
    VolumePlaintext reusing = open(KeepPolicy.PERFORMANCE);
    Blocks.offer(reusing.begin(new Access(false, FILE, 0, BLOCK, 0)), 0, 1, BLOCK);
    Blocks.offer(read(), 0, 2, 100);
    pass(PlaintextMemory.IDLE_LIMIT.minusSeconds(1));
    memory.wipeIdle();
    assertThat(Blocks.unwipedBytes(memory)).isEqualTo(BLOCK + 100);
    pass(Duration.ofSeconds(1));
    memory.wipeIdle();
    assertThat(Blocks.unwipedBytes(memory)).isEqualTo(100);
  }

  @Test
  void aBlockLargerThanTheLimitEvictsNothing() {
    Blocks.offer(read(), 0, 1, BLOCK);
    Blocks.offer(read(), 16 * BLOCK, 2, 16 * BLOCK);
    assertThat(volume.held().bytes()).isEqualTo(BLOCK);
  }

  @Test
  void exposureIsWeightedByTime() {
    Blocks.offer(read(), 0, 1, 1000);
    pass(Duration.ofSeconds(2));
    Blocks.offer(write(), BLOCK, 2, 300);
    KeptBlocks.Waiting waiting = write().letWait(2 * BLOCK, 50, () -> {});
    pass(Duration.ofSeconds(1));
    waiting.dropped();
    Blocks.copy(read(), 0, 1, 1000);
    volume.forget(FILE, 0, 1);
    pass(Duration.ofSeconds(1));
    assertThat(volume.drainExposure())
        .isEqualTo(new PlaintextExposure(4, 2000 + 1350 + 300, 350 + 300, 1350, 350, 1000, 1));
    pass(Duration.ofSeconds(2));
    assertThat(volume.drainExposure())
        .isEqualTo(new PlaintextExposure(2, 600, 600, 300, 300, 0, 0));
  }

  @Test
  void readersNeverSeeABlockThatIsBeingWipedOrReused() throws Exception {
    List<Callable<Integer>> threads =
        IntStream.range(0, 4).<Callable<Integer>>mapToObj(seed -> () -> churn(seed)).toList();
    try (ExecutorService pool = Executors.newCachedThreadPool()) {
      int hits = 0;
      for (Future<Integer> thread : pool.invokeAll(threads)) {
        hits += thread.get();
      }
      assertThat(hits).isPositive();
    }
    assertThat(Blocks.unwipedBytes(memory)).isEqualTo(volume.held().bytes());
  }

  private int churn(int seed) {
    Random random = new Random(seed);
    int hits = 0;
    for (int i = 0; i < 10_000; i++) {
      int number = random.nextInt(8);
      long offset = (number / 2) * 4L * BLOCK;
      if (Blocks.copy(read(), offset, number, 4 * BLOCK)) {
        hits++;
      } else if (random.nextInt(50) == 0) {
        volume.wipe();
      } else {
        Blocks.offer(read(), offset, number, 4 * BLOCK);
      }
    }
    return hits;
  }

  private VolumePlaintext open(KeepPolicy policy) {
    VolumePlaintext opened = memory.open();
    opened.follow(policy, BlockSize.KIB_4);
    return opened;
  }

  private Use read() {
    return volume.begin(new Access(false, FILE, 0, 4 * BLOCK, 0));
  }

  private Use write() {
    return volume.begin(new Access(true, FILE, 0, 4 * BLOCK, 0));
  }

  private void pass(Duration time) {
    nanos.addAndGet(time.toNanos());
  }
}
