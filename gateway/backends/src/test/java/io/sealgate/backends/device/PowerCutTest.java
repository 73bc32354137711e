package io.sealgate.backends.device;

import static io.sealgate.backends.device.Blobs.bytes;
import static io.sealgate.backends.device.Blobs.id;
import static io.sealgate.backends.device.Blobs.put;
import static io.sealgate.backends.device.Blobs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PowerCutTest {
  @Test
  void whatWasAcknowledgedSurvives() throws IOException {
    for (int seed = 0; seed < 8; seed++) {
      crashOverAndOver(seed);
    }
  }

  @Test
  @Tag("full")
  void whatWasAcknowledgedSurvivesForManySeeds() throws IOException {
    for (int seed = 100; seed < 200; seed++) {
      crashOverAndOver(seed);
    }
  }

  private static void crashOverAndOver(int seed) throws IOException {
    Random random = new Random(seed);
    MemoryDisk disk = new MemoryDisk(1 + seed % 4, seed);
    StoreModel model = new StoreModel(random);
    DeviceStore store = disk.format();
    for (int round = 0; round < 120; round++) {
      // A low count makes the start itself fail.
      disk.failAfter(random.nextInt(random.nextBoolean() ? 12 : 200));
      try {
        model.checkAndAdopt(store);
        while (true) {
          model.step(store);
        }
      } catch (UnavailableException e) {
        assertThat(disk.hasFailed()).as("seed %d, round %d: %s", seed, round, e).isTrue();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ", round " + round, e);
      }
      // Otherwise only the process dies, and its unflushed writes are left to the next.
      if (random.nextInt(4) > 0) {
        disk.cutPower();
      }
      store = disk.newStore();
    }
  }

  @Test
  void formattingThatIsCutShortCanBeRepeated() throws IOException {
    for (int seed = 0; seed < 30; seed++) {
      MemoryDisk disk = new MemoryDisk(1, seed);
      disk.failAfter(1 + seed % 5);
      assertThatThrownBy(disk::format).isInstanceOf(UnavailableException.class);
      disk.cutPower();
      disk.failAfter(Long.MAX_VALUE);
      assertThat(disk.newStore().readMarker().orElse("d")).isEqualTo("d");
      assertThat(disk.format().readMarker()).contains("d");
    }
  }

  @Test
  void tableThatGrowsAsThePowerFailsLosesNothing() throws IOException {
    for (int seed = 0; seed < 120; seed++) {
      MemoryDisk disk = new MemoryDisk(1, seed);
      DeviceStore store = disk.format();
      disk.failAfter(1 + seed % 6);
      assertThatThrownBy(() -> put(store, id(1), bytes(1, 10)))
          .isInstanceOf(UnavailableException.class);
      disk.cutPower();
      disk.failAfter(Long.MAX_VALUE);
      DeviceStore restarted = disk.newStore();
      put(restarted, id(2), bytes(2, 10));
      assertThat(read(restarted, id(2))).isEqualTo(bytes(2, 10));
    }
  }

  @Test
  void powerCutDuringTheStartAfterAKillLeavesAHeader() throws IOException {
    for (int seed = 0; seed < 60; seed++) {
      MemoryDisk disk = new MemoryDisk(1, seed);
      DeviceStore killed = disk.format();
      disk.failAfter(1);
      assertThatThrownBy(() -> killed.writeMarker("e")).isInstanceOf(UnavailableException.class);
      disk.failAfter(1 + seed % 2);
      assertThatThrownBy(disk.newStore()::readMarker).isInstanceOf(UnavailableException.class);
      disk.cutPower();
      disk.failAfter(Long.MAX_VALUE);
      assertThat(disk.newStore().readMarker().orElseThrow()).isIn("d", "e");
    }
  }

  @Test
  void failedFlushEndsEveryOpenWriterAndTheStoreRecovers() throws IOException {
    MemoryDisk disk = new MemoryDisk(1, 0);
    DeviceStore store = disk.format();
    put(store, id(0), bytes(0, 5000));
    try (BlobWriter first = store.create(id(1));
        BlobWriter bystander = store.create(id(2))) {
      first.write(bytes(1, 5000), 0, 5000);
      bystander.write(bytes(2, 5000), 0, 5000);
      disk.failAfter(0);
      assertThatThrownBy(first::finish).isInstanceOf(UnavailableException.class);
      disk.cutPower();
      disk.failAfter(Long.MAX_VALUE);
      put(store, id(3), bytes(3, 20_000));
      assertThatThrownBy(bystander::finish).isInstanceOf(UnavailableException.class);
    }
    assertThat(store.length(id(2))).isEmpty();
    assertThat(read(store, id(0))).isEqualTo(bytes(0, 5000));
    assertThat(read(store, id(3))).isEqualTo(bytes(3, 20_000));
  }

  @Test
  void copyThatAFailedFlushLostIsNotReliedOnWhenItsTwinTears() throws IOException {
    for (int seed = 0; seed < 100; seed++) {
      MemoryDisk disk = new MemoryDisk(1, seed);
      DeviceStore store = disk.format();
      put(store, id(1), bytes(1, 10));
      disk.loseFlushAfter(0);
      assertThatThrownBy(() -> put(store, id(2), bytes(2, 10)))
          .isInstanceOf(UnavailableException.class);
      // A load that fails too must not forget what the first failure lost.
      if (seed % 2 == 0) {
        disk.loseFlushAfter(0);
        assertThatThrownBy(store::readMarker).isInstanceOf(UnavailableException.class);
      }
      assertThat(store.readMarker()).contains("d");
      disk.failAfter(3);
      assertThatThrownBy(() -> put(store, id(3), bytes(3, 10)))
          .isInstanceOf(UnavailableException.class);
      disk.cutPower();
      disk.failAfter(Long.MAX_VALUE);

      assertThat(disk.newStore().length(id(1))).as("seed %d", seed).hasValue(10);
    }
  }

  @Test
  void writersSideBySideKeepWhatEachWasPromised() throws Exception {
    for (int seed = 0; seed < 10; seed++) {
      MemoryDisk disk = new MemoryDisk(8, seed);
      DeviceStore store = disk.format();
      disk.failAfter(50 + 70L * seed);
      disk.beforeFlush(Thread::yield);
      List<Future<Integer>> synced = new ArrayList<>();
      try (ExecutorService threads = Executors.newFixedThreadPool(6)) {
        for (int writer = 0; writer < 6; writer++) {
          int sequence = writer;
          synced.add(threads.submit(() -> appendUntilFailure(store, sequence)));
        }
      }
      disk.cutPower();
      disk.failAfter(Long.MAX_VALUE);
      DeviceStore restarted = disk.newStore();
      for (int writer = 0; writer < 6; writer++) {
        int length = (int) restarted.length(id(writer)).orElse(0);
        assertThat(length).isGreaterThanOrEqualTo(synced.get(writer).get());
        if (length > 0) {
          assertThat(read(restarted, id(writer))).isEqualTo(bytes(writer, length));
        }
      }
    }
  }

  private static int appendUntilFailure(DeviceStore store, int sequence) {
    byte[] content = bytes(sequence, 1 << 20);
    int synced = 0;
    try (BlobWriter writer = store.create(id(sequence))) {
      for (; synced + 4200 <= content.length; synced += 4200) {
        writer.write(content, synced, 4200);
        writer.sync();
      }
      return synced;
    } catch (UnavailableException e) {
      return synced;
    }
  }
}
