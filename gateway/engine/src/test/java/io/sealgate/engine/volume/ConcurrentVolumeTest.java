package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.KeepAll;
import io.sealgate.engine.Samples;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConcurrentVolumeTest {
  private static final int BLOCK = VolumeRig.BLOCK;
  private static final int SECTOR = 512;
  private static final int HOSTS = 8;

  private interface Host {
    void run(int number) throws IOException;
  }

  private static void together(Host host) throws InterruptedException, ExecutionException {
    try (ExecutorService threads = Executors.newFixedThreadPool(HOSTS)) {
      List<Callable<Integer>> hosts = new ArrayList<>();
      for (int each = 0; each < HOSTS; each++) {
        int number = each;
        hosts.add(() -> {
          host.run(number);
          return number;
        });
      }
      for (Future<Integer> done : threads.invokeAll(hosts)) {
        done.get();
      }
    }
  }

  /** Each host owns one sector of every block, so all their writes are partial and collide. */
  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "false, true", "true, true"})
  void hostsWinOverBackgroundWorkAndFailedWritesLeaveNoTrace(boolean writeBack, boolean resealing)
      throws Exception {
    int blocks = 300;
    byte[] expected = new byte[blocks * BLOCK];
    try (VolumeRig rig = new VolumeRig(expected.length, VolumeRig.TIGHT)) {
      rig.writeBack = writeBack;
      rig.kept = resealing ? new KeepAll() : KeptBlocks.NONE;
      rig.attach();
      together(host -> {
        Random random = new Random(host);
        for (int step = 0; step < (host == 0 || (resealing && host == 1) ? 60 : 1000); step++) {
          int at = random.nextInt(blocks) * BLOCK + host * SECTOR;
          if (random.nextInt(100) == 0) {
            rig.faults.failOnceIn(random.nextInt(10));
          }
          try {
            if (host == 0) {
              rig.compact();
            } else if (resealing && host == 1 && step % 4 == 0) {
              rig.sealWith(
                  List.of(Scheme.values()).get(random.nextInt(4)),
                  List.of(BlockSize.values()).get(step / 4 % 3));
              assertThat(rig.resealAll().damagedBytes()).isZero();
              assertThat(rig.volume.finishResealing()).isTrue();
            }
            byte[] sector = Samples.noise(SECTOR, random.nextLong());
            rig.write(at, sector);
            System.arraycopy(sector, 0, expected, at, SECTOR);
          } catch (UnavailableException refused) {
            // The read below shows that it changed nothing.
          }
          assertThat(rig.read(at, SECTOR)).isEqualTo(Arrays.copyOfRange(expected, at, at + SECTOR));
        }
      });
      rig.faults.clear();
      rig.volume.flush();
      rig.attachWithoutIndex();
      assertThat(Arrays.mismatch(rig.read(0, expected.length), expected)).isEqualTo(-1);
      assertThat(rig.trusted.events).isEmpty();
    }
  }

  @Test
  void updatesAreAtomic() throws Exception {
    try (VolumeRig rig = new VolumeRig(2 * BLOCK, Limits.DEFAULT).attach()) {
      together(host -> {
        for (int step = 0; step < 100; step++) {
          rig.volume.update(
              BLOCK - 2,
              4,
              bytes -> {
                ByteBuffer counter = ByteBuffer.wrap(bytes);
                counter.putInt(0, counter.getInt(0) + 1);
                return true;
              });
        }
      });
      assertThat(ByteBuffer.wrap(rig.read(BLOCK - 2, 4)).getInt()).isEqualTo(HOSTS * 100);
    }
  }
}
