package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.Samples;
import io.sealgate.engine.plaintext.Access;
import io.sealgate.engine.plaintext.KeepPolicy;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.plaintext.PlaintextExposure;
import io.sealgate.engine.plaintext.PlaintextMemory;
import io.sealgate.engine.plaintext.VolumePlaintext;
import io.sealgate.engine.seal.BlockSize;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a volume holds in the clear under the real policies. */
class VolumeExposureTest {
  private static final int BLOCK = VolumeRig.BLOCK;

  private final AtomicLong nanos = new AtomicLong();
  private final PlaintextMemory memory = new PlaintextMemory(1 << 20, nanos::get);
  private final VolumePlaintext kept = memory.open();
  private final VolumeRig rig = new VolumeRig(1000 * BLOCK, Limits.DEFAULT);

  @BeforeEach
  void attach() throws IOException {
    kept.follow(KeepPolicy.KEEP, BlockSize.KIB_4);
    rig.kept = kept;
    rig.writeBack = true;
    rig.attach();
  }

  @AfterEach
  void close() {
    rig.close();
  }

  @Test
  void aWaitingBlockIsSealedOnceTheThresholdHasPassed() throws IOException {
    kept.follow(access -> offsetBytes -> true, 2);
    for (int block = 0; block < 20; block++) {
      write(block);
    }
    assertThat(kept.drainExposure().maxHeldBytes()).isEqualTo(4 * BLOCK);
    for (int block = 0; block < 20; block++) {
      assertHolds(block);
    }
  }

  @Test
  void aBlockThatIsUsedWithinTheThresholdIsSealedOnce() throws IOException {
    kept.follow(access -> offsetBytes -> true, 0);
    for (int round = 0; round < 3; round++) {
      write(0);
      assertHolds(0);
      assertHolds(0);
    }
    rig.volume.flush();
    assertThat(rig.locate(0).counter()).isZero();
    assertThat(kept.held().writtenBytes()).isEqualTo(BLOCK);
  }

  @Test
  void aWaitingBlockIsSealedAtItsLastExpectedUse() throws IOException {
    kept.follow(access -> offsetBytes -> access.write(), 100);
    write(0);
    assertThat(kept.held().bytes()).isEqualTo(BLOCK);
    assertHolds(0);
    assertThat(kept.held().bytes()).isZero();
    rig.volume.flush();
    assertThat(kept.held().bytes()).isZero();
    assertHolds(0);
  }

  @Test
  void idlenessSealsWhatAwaitsReuseButNotWhatIsKept() throws IOException {
    write(0);
    idle();
    assertThat(kept.held().bytes()).isEqualTo(BLOCK);
    kept.follow(KeepPolicy.PERFORMANCE, BlockSize.KIB_4);
    write(1);
    assertThat(kept.held().bytes()).isEqualTo(BLOCK);
    idle();
    assertThat(kept.held().bytes()).isZero();
    assertHolds(1);
  }

  @Test
  void aChangeOfPolicySealsWhatWaitsWithoutTheBackend() throws IOException {
    rig.faults.fill(true);
    write(0);
    kept.follow(KeepPolicy.ALWAYS_SEAL, BlockSize.KIB_4);
    assertThat(kept.held().bytes()).isZero();
    assertHolds(0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void justTheBytesThatAReadAsksForCountAsServed(boolean recorded) throws IOException {
    write(0);
    write(1);
    if (recorded) {
      rig.volume.flush();
    }
    rig.write(0, new byte[512]);
    rig.read(BLOCK - 512, 1536);

    PlaintextExposure exposure = kept.drainExposure();
    assertThat(exposure.servedBytes()).isEqualTo(1536);
    assertThat(exposure.servedBlocks()).isEqualTo(2);
  }

  @Test
  void aWriteThatFailsIsNotKept() throws IOException {
    rig.writeBack = false;
    rig.attach();
    write(0);
    rig.faults.fill(true);
    assertThatThrownBy(() -> write(1)).isInstanceOf(IOException.class);
    assertThat(kept.held().bytes()).isEqualTo(BLOCK);
  }

  @Test
  void aReadThatBeginsAsTheVolumeIsClosedKeepsNothing() throws IOException {
    write(0);
    rig.volume.flush();
    rig.writeBack = false;
    rig.kept =
        new KeptBlocks() {
          @Override
          public Use begin(Access access) {
            rig.close();
            kept.wipe();
            return kept.begin(access);
          }

          @Override
          public void forget(long file, long fromBytes, long toBytes) {}
        };
    rig.attach();
    assertThatThrownBy(() -> rig.read(0, BLOCK)).isInstanceOf(DetachedException.class);
    assertThat(kept.held().bytes()).isZero();
  }

  @Test
  void requestsThatSealEachOthersBlocksLoseNothing() throws Exception {
    List<Callable<Integer>> hosts =
        IntStream.range(0, 4).<Callable<Integer>>mapToObj(host -> () -> churn(host)).toList();
    try (ExecutorService pool = Executors.newCachedThreadPool()) {
      for (Future<Integer> host : pool.invokeAll(hosts)) {
        host.get();
      }
    }
    kept.follow(KeepPolicy.ALWAYS_SEAL, BlockSize.KIB_4);
    assertThat(kept.held().bytes()).isZero();
  }

  private int churn(int host) throws IOException {
    Random random = new Random(host);
    byte[][] expected = new byte[4][BLOCK];
    for (int step = 0; step < 1500; step++) {
      int block = random.nextInt(expected.length);
      long offsetBytes = (4L * host + block) * BLOCK;
      int choice = random.nextInt(100);
      if (choice < 2) {
        kept.follow(access -> at -> access.write() || at % (2 * BLOCK) == 0, random.nextInt(8));
      } else if (choice < 4) {
        rig.volume.flush();
      } else if (choice < 50) {
        expected[block] = Samples.noise(BLOCK, random.nextInt());
        rig.write(offsetBytes, expected[block]);
      } else {
        assertThat(rig.read(offsetBytes, BLOCK)).isEqualTo(expected[block]);
      }
    }
    return host;
  }

  private void idle() {
    nanos.addAndGet(PlaintextMemory.IDLE_LIMIT.toNanos());
    memory.wipeIdle();
  }

  private void write(int block) throws IOException {
    rig.write((long) block * BLOCK, Samples.noise(BLOCK, block));
  }

  private void assertHolds(int block) throws IOException {
    assertThat(rig.read((long) block * BLOCK, BLOCK)).isEqualTo(Samples.noise(BLOCK, block));
  }
}
