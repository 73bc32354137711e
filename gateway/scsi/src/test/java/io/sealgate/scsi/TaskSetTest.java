package io.sealgate.scsi;

import static io.sealgate.scsi.Host.TEST_UNIT_READY;
import static io.sealgate.scsi.Host.await;
import static io.sealgate.scsi.Host.blocks;
import static io.sealgate.scsi.Host.read;
import static io.sealgate.scsi.Host.write;
import static io.sealgate.scsi.Task.Attribute.HEAD_OF_QUEUE;
import static io.sealgate.scsi.Task.Attribute.ORDERED;
import static io.sealgate.scsi.Task.Attribute.SIMPLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.scsi.Host.Sent;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TaskSetTest {
  private final MemoryDevice device = new MemoryDevice(1 << 30);
  private final ScsiDisk disk = Host.diskOn(device);
  private final Host host = Host.loggedIn(disk, "a");
  private final Host other = Host.loggedIn(disk, "b");

  @Test
  void aDeepQueueOfWritesIsInTheDeviceAtOnceAndSparesOtherDisks() throws Exception {
    try (var gate = new Gate(device)) {
      List<Sent> sent =
          IntStream.range(0, 1000).mapToObj(i -> host.send(write(i, 1), blocks(1, 1))).toList();
      gate.awaitWrites(128);

      Host.loggedIn(Host.diskOn(new MemoryDevice(1 << 20)), "c").good(read(0, 1));

      gate.open();
      assertThat(sent).extracting(each -> each.reply().status()).containsOnly("GOOD");
    }
  }

  @Test
  void anOrderedTaskIsABarrierThatOnlyHeadOfQueuePasses() {
    Sent awaitingData = host.enter(0, write(0, 1), SIMPLE);
    Sent orderedRead = host.send(ORDERED, read(0, 1));
    Sent orderedWrite = host.send(ORDERED, write(0, 1), blocks(1, 2));
    Sent later = other.send(read(0, 1));

    assertThat(host.send(HEAD_OF_QUEUE, read(0, 1)).reply().data()).isEqualTo(blocks(1, 0));
    awaitingData.start(blocks(1, 1)).reply();

    assertThat(orderedRead.reply().data()).isEqualTo(blocks(1, 1));
    assertThat(orderedWrite.reply().status()).isEqualTo("GOOD");
    assertThat(later.reply().data()).isEqualTo(blocks(1, 2));
  }

  @Test
  void aSimpleTaskPassesOneThatAwaitsItsData() {
    Sent awaitingData = host.enter(0, write(0, 1), SIMPLE);

    host.good(read(1, 1));

    assertThat(awaitingData.future()).isNotDone();
  }

  @Test
  void aWriteAbortedBeforeItRunsNeverLands() {
    Sent awaitingData = host.enter(0, write(0, 1), SIMPLE);
    Sent dormant = host.send(ORDERED, write(1, 1), blocks(1, 1));
    Sent behind = host.send(read(0, 2));

    assertThat(dormant.task().abort()).isDone();
    assertThat(awaitingData.task().abort()).isDone();

    assertThat(awaitingData.start(blocks(1, 1)).reply().status()).isEqualTo("ABORTED");
    assertThat(dormant.reply().status()).isEqualTo("ABORTED");
    assertThat(behind.reply().data()).isEqualTo(blocks(2, 0));
    assertThat(host.send(ORDERED, read(0, 2)).reply().data()).isEqualTo(blocks(2, 0));
  }

  @Test
  void everyKindOfAbortWaitsForAWriteInsideTheDevice() throws Exception {
    try (var gate = new Gate(device)) {
      Sent running = host.send(write(0, 1), blocks(1, 1));
      gate.awaitWrites(1);

      assertThat(other.nexus.abortTaskSet()).isDone();
      List<CompletableFuture<Void>> aborts =
          List.of(
              running.task().abort(),
              host.nexus.abortTaskSet(),
              host.nexus.close(),
              other.nexus.clearTaskSet(),
              other.nexus.resetLogicalUnit());
      assertThat(aborts).noneMatch(CompletableFuture::isDone);

      gate.open();
      aborts.forEach(Host::await);
      assertThat(running.reply().status()).isEqualTo("ABORTED");
    }
  }

  @Test
  void clearingTellsOnlyOthersWhoLostATask() {
    Host idle = Host.loggedIn(disk, "c");
    Sent own = host.enter(0, write(0, 1), SIMPLE);
    Sent foreign = other.send(ORDERED, write(0, 1), blocks(1, 1));

    await(host.nexus.clearTaskSet());

    assertThat(own.reply().status()).isEqualTo("ABORTED");
    assertThat(foreign.reply().status()).isEqualTo("ABORTED");
    assertThat(other.status(TEST_UNIT_READY)).isEqualTo("06/2f/00");
    assertThat(host.good(read(0, 1))).isEqualTo(blocks(1, 0));
    idle.good(TEST_UNIT_READY);
  }

  @Test
  void aResetIsToldToEveryoneOnce() {
    await(host.nexus.resetLogicalUnit());

    for (Host each : List.of(host, other)) {
      assertThat(each.status(write(0, 1), blocks(1, 1))).isEqualTo("06/29/03");
      assertThat(each.good(read(0, 1))).isEqualTo(blocks(1, 0));
    }
  }

  @Test
  void anAbortAfterTheOutcomeTellsAgainOnlyWhatWasNotHeard() {
    Host fresh = new Host(disk, "c");
    Sent unheard = fresh.send(TEST_UNIT_READY);
    assertThat(unheard.reply().status()).isEqualTo("06/29/00");
    await(unheard.task().abort());

    Sent heard = fresh.send(TEST_UNIT_READY);
    assertThat(heard.reply().status()).isEqualTo("06/29/00");
    heard.task().heard();
    await(heard.task().abort());

    fresh.good(TEST_UNIT_READY);
  }

  @Test
  void aClosedNexusRunsNothing() {
    await(host.nexus.close());

    assertThat(host.status(write(0, 1), blocks(1, 1))).isEqualTo("ABORTED");
    assertThat(other.good(read(0, 1))).isEqualTo(blocks(1, 0));
  }

  @Test
  void aFullTaskSetSaysSo() {
    for (int i = 0; i < TaskSet.MAX_TASKS; i++) {
      host.enter(0, write(0, 1), SIMPLE);
    }
    assertThat(other.status(TEST_UNIT_READY)).isEqualTo("FULL");

    await(host.nexus.abortTaskSet());
    other.good(TEST_UNIT_READY);
  }

  @Test
  void underRandomAttributesAndAbortsEveryTaskEndsAndGoodWritesLand() {
    Random random = new Random(1);
    Task.Attribute[] attributes = {SIMPLE, SIMPLE, SIMPLE, SIMPLE, ORDERED, HEAD_OF_QUEUE};
    List<Sent> sent = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      Task.Attribute attribute = attributes[random.nextInt(attributes.length)];
      sent.add(host.send(attribute, write(i, 1), blocks(1, 1)));
      if (random.nextInt(5) == 0) {
        await(sent.get(Math.max(0, i - random.nextInt(10))).task().abort());
      } else if (random.nextInt(200) == 0) {
        await(host.nexus.abortTaskSet());
      }
    }

    byte[] stored = host.send(ORDERED, read(0, sent.size())).reply().data();

    for (int i = 0; i < sent.size(); i++) {
      assertThat(sent.get(i).reply().status() + stored[i * 512])
          .isIn("GOOD1", "ABORTED0", "ABORTED1");
    }
  }
}
