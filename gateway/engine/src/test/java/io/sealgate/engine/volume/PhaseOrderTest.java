package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.Samples;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blockmap.Changes;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Scheme;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Holds one commit up, and looks at what other callers see and wait for meanwhile. */
class PhaseOrderTest {
  private static final int BLOCK = VolumeRig.BLOCK;
  private static final byte[] CONTENT = Samples.noise(BLOCK, 1);

  private interface Call {
    void run() throws IOException;
  }

  private final VolumeRig rig = new VolumeRig(10_000L * BLOCK, VolumeRig.TIGHT);
  private final Semaphore commitsAllowed = new Semaphore(0);

  @AfterEach
  void close() {
    rig.close();
    commitsAllowed.release(1000);
  }

  private void attach(boolean writeBack) throws IOException {
    rig.writeBack = writeBack;
    rig.attach();
    rig.trusted.beforeCommit = commitsAllowed::acquireUninterruptibly;
  }

  /** Returns once the call has ended or waits. */
  private static CompletableFuture<Boolean> start(Call call) {
    CompletableFuture<Boolean> outcome = new CompletableFuture<>();
    Thread thread =
        Thread.ofPlatform()
            .daemon()
            .start(() -> {
              try {
                call.run();
                outcome.complete(true);
              } catch (IOException | RuntimeException e) {
                outcome.completeExceptionally(e);
              }
            });
    while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
      LockSupport.parkNanos(100_000);
    }
    return outcome;
  }

  private static void assertRefused(CompletableFuture<Boolean> outcome) {
    assertThatThrownBy(outcome::join).hasCauseInstanceOf(UnavailableException.class);
  }

  private void refuseCommit() {
    rig.faults.failOnceIn(0);
    commitsAllowed.release();
  }

  @Test
  void writesThatWaitShareOneCommitAndAreUnseenUntilThen() throws IOException {
    attach(false);
    List<CompletableFuture<Boolean>> writes =
        LongStream.range(0, 8)
            .mapToObj(block -> start(() -> rig.write(block * BLOCK, CONTENT)))
            .toList();
    assertThat(rig.read(0, 8 * BLOCK)).containsOnly(0);
    commitsAllowed.release(2);
    writes.forEach(CompletableFuture::join);
    assertThat(rig.trusted.sequence).isEqualTo(2);
    assertThat(rig.read(7 * BLOCK, BLOCK)).isEqualTo(CONTENT);
  }

  @Test
  void cachedWriteThatIsBeingRecordedIsThereAndHoldsUpAFlush() throws IOException {
    attach(true);
    rig.write(BLOCK, CONTENT);
    CompletableFuture<Boolean> first = start(rig.volume::flush);
    CompletableFuture<Boolean> second = start(rig.volume::flush);
    assertThat(second).isNotDone();
    assertThat(rig.read(BLOCK, BLOCK)).isEqualTo(CONTENT);
    assertThat(rig.volume.allocationAt(0)).isEqualTo(new BlockDevice.Allocation(false, BLOCK));
    commitsAllowed.release();
    assertThat(first.join() && second.join()).isTrue();
  }

  @Test
  void verdictThatRestsOnAFailedWriteFailsToo() throws IOException {
    attach(false);
    CompletableFuture<Boolean> write = start(() -> rig.write(0, CONTENT));
    CompletableFuture<Boolean> comparison = start(() -> rig.volume.update(0, 512, found -> false));
    assertThat(comparison).isNotDone();
    refuseCommit();
    assertRefused(write);
    assertRefused(comparison);
  }

  @Test
  void bytesCopiedOutOfAFailedWriteNeverLand() throws IOException {
    attach(false);
    CompletableFuture<Boolean> write = start(() -> rig.write(0, CONTENT));
    CompletableFuture<Boolean> queued = start(() -> rig.write(512, new byte[512]));
    CompletableFuture<Boolean> edited = new CompletableFuture<>();
    CompletableFuture<Boolean> editing =
        start(() -> rig.volume.update(0, 512, found -> edited.join()));
    refuseCommit();
    assertRefused(write);
    assertRefused(queued);
    commitsAllowed.release(10);
    edited.complete(true);
    assertRefused(editing);
    assertThat(rig.read(0, BLOCK)).containsOnly(0);
  }

  @Test
  void dirtyLimitHoldsWhileCommitsKeepFailing() throws IOException {
    attach(true);
    int limit = (int) VolumeRig.TIGHT.phaseBytes();
    rig.write(0, new byte[limit]);
    int accepted = 0;
    for (long attempt = 1; attempt <= 6; attempt++) {
      long at = attempt * limit;
      CompletableFuture<Boolean> flush = start(rig.volume::flush);
      CompletableFuture<Boolean> write = start(() -> rig.write(at, new byte[limit]));
      refuseCommit();
      assertRefused(flush);
      accepted += write.exceptionally(refused -> false).join() ? 1 : 0;
    }
    assertThat(accepted).isEqualTo(1);
  }

  @Test
  void flushFailsOnceACloseHasDroppedTheCache() throws IOException {
    Phases phases =
        new Phases(
            changes -> {
              throw new DetachedException("closed");
            },
            /* writeBack= */ true,
            1 << 20,
            WriteMemory.unlimited().new Account());
    Changes<PendingBlock> trim = new Changes<>();
    trim.trim(0, 1);
    Phases.Phase cached = phases.add(trim, phases.discards());

    phases.close();
    assertThatThrownBy(() -> phases.await(cached)).isInstanceOf(DetachedException.class);

    assertThatThrownBy(phases::flush).isInstanceOf(DetachedException.class);
  }

  @Test
  void passSeesWhatCompactionHasSealedUnderASettingThatWasTakenBack() throws Exception {
    rig.attach();
    for (int block = 0; block < 8; block++) {
      rig.write(4L * block * BLOCK, Samples.noise(4 * BLOCK, block));
    }
    for (int block = 0; block < 8; block++) {
      rig.volume.trim(4L * block * BLOCK, 3 * BLOCK);
    }
    rig.volume.settle();
    rig.sealWith(Scheme.ENTROPY, BlockSize.KIB_4);
    AtomicInteger reads = new AtomicInteger();
    Semaphore oneIsSealed = new Semaphore(0);
    Semaphore goOn = new Semaphore(0);
    rig.backend.onRead =
        () -> {
          if (reads.incrementAndGet() == 2) {
            oneIsSealed.release();
            goOn.acquireUninterruptibly();
          }
        };
    CompletableFuture<Boolean> compaction = start(rig::compact);
    assertThat(oneIsSealed.tryAcquire(1, TimeUnit.MINUTES)).isTrue();

    CompletableFuture<Boolean> pass =
        start(() -> {
          rig.sealWith(Scheme.MERKLE, BlockSize.KIB_4);
          rig.resealAll();
        });
    goOn.release();

    assertThat(compaction.join() && pass.join()).isTrue();
    assertThat(rig.epochs()).extracting(Epoch::scheme).containsOnly(Scheme.MERKLE);
  }

  @Test
  void wideChangeIsNotOvertakenByLaterNarrowOnes() {
    RangeLocks locks = new RangeLocks();
    RangeLocks.Held first = locks.take(0, 1);
    CompletableFuture<Boolean> wide = start(() -> locks.take(0, 100).close());
    CompletableFuture<Boolean> later = start(() -> locks.take(1, 2).close());
    assertThat(later).isNotDone();
    locks.take(100, 101).close();
    first.close();
    assertThat(wide.join() && later.join()).isTrue();
  }
}
