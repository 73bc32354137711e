package io.sealgate.iscsi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class MemoryTest extends ServerFixture {
  @Test
  void laterLoginsGetShorterFirstBursts() throws IOException {
    limits = Limits.within(8 * MIB, 8 * MIB);
    List<String> answers = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      String text = new String(connect().logIn(LARGE_BURSTS).data, StandardCharsets.UTF_8);
      answers.add(text.replaceAll("(?s).*FirstBurstLength=(\\d+).*", "$1"));
    }

    assertThat(answers).startsWith("65536").endsWith("16384");
  }

  @Test
  void readsWaitForASlowSocketAndKeepTheirOwnData() throws Exception {
    Initiator host = loggedIn(LARGE_BURSTS);
    byte[] disk = randomBytes(8 * MIB);
    device.poke(0, disk);
    Map<Integer, Integer> offsetByTag = new HashMap<>();

    for (int i = 0; i < 32; i++) {
      offsetByTag.put(host.send(host.read(i * 4096, 4 * MIB)).tag(), i * 4096);
    }
    await(() -> device.calls() >= 4);
    linger();

    // Four at a time, and what the kernel has taken.
    assertThat(device.calls()).isLessThan(10);
    assertThat(server().heldBytes()).isLessThanOrEqualTo(16 * MIB);
    Frame ping = host.send(host.ping());
    int answered = 0;
    int answeredBeforePing = -1;
    while (answered < 32) {
      Frame frame = host.receive();
      if (frame.tag() == ping.tag()) {
        answeredBeforePing = answered;
      } else {
        int from = offsetByTag.get(frame.tag()) + frame.offset();
        assertThat(Arrays.equals(frame.data, 0, 256 * KIB, disk, from, from + 256 * KIB)).isTrue();
        answered += frame.hasStatus() ? 1 : 0;
      }
    }
    assertThat(answeredBeforePing).isNotNegative();
  }

  @Test
  void r2tsWaitForMemory() throws IOException {
    Initiator host = loggedIn(LARGE_BURSTS);
    List<Frame> writes = new ArrayList<>();
    for (int i = 0; i < 128; i++) {
      writes.add(host.send(host.write(0, 4 * MIB)));
    }
    for (int i = 0; i < 4; i++) {
      assertThat(host.receive(Frame.R2T).tag()).isEqualTo(writes.get(i).tag());
    }
    host.assertQuiet();

    host.send(host.abort(writes.get(4)));
    host.receive(Frame.TASK_RESPONSE);
    host.send(host.abort(writes.get(0)));

    assertThat(List.of(host.receive(), host.receive()))
        .filteredOn(frame -> frame.opcode() == Frame.R2T)
        .extracting(Frame::tag)
        .containsExactly(writes.get(5).tag());
  }

  @Test
  void readsCannotHideTheirSize() throws Exception {
    Initiator host = loggedIn();
    device.hold();
    for (int i = 0; i < 128; i++) {
      host.send(host.read(0, 4 * MIB).withInt(20, 0));
    }
    for (int i = 0; i < 124; i++) {
      assertThat(host.receive(Frame.STATUS).status()).isEqualTo(0x28);
    }
    await(() -> device.calls() == 4);
  }

  @Test
  void unsolicitedDataWithNoRoomIsTurnedAwayAndTheWindowNarrows() throws Exception {
    limitMemory(4 * MIB, 512 * KIB);
    Initiator hog = loggedIn();
    Frame stuck = hog.send(hog.write(0, 4 * MIB));
    hog.receive(Frame.R2T);
    Initiator host = loggedIn(LARGE_BURSTS);
    byte[] data = randomBytes(256 * KIB);

    host.send(host.write(0, data));
    host.send(host.write(256 * KIB, data));
    assertThat(host.run(host.write(512 * KIB, data)).status()).isEqualTo(0x28);
    Initiator late = connect();
    assertThat(late.logIn().windowSize()).isEqualTo(4);
    assertThat(late.run(late.write(0, randomBytes(512))).status()).as("BUSY").isEqualTo(0x08);

    hog.send(hog.abort(stuck));
    assertThat(host.receive(Frame.STATUS).status()).isZero();
    assertThat(host.receive(Frame.STATUS).status()).isZero();
    assertThat(device.peek(256 * KIB, data.length)).isEqualTo(data);
    assertThat(device.peek(512 * KIB, data.length)).containsOnly(0);
    assertThat(late.assertQuiet().windowSize()).isEqualTo(128);
  }

  @Test
  void stalledHostsLeaveMemoryForOthers() throws IOException {
    for (int i = 0; i < 6; i++) {
      Initiator stalled = loggedIn();
      for (int j = 0; j < 8; j++) {
        stalled.send(stalled.write(0, 4 * MIB));
      }
      stalled.receive(Frame.R2T);
    }
    assertThat(loggedIn(LARGE_BURSTS).readBack(0, 4 * MIB)).hasSize(4 * MIB);
  }

  @Test
  void aHostThatReadsNoAnswersIsNotRead() throws Exception {
    Initiator host = loggedIn(LARGE_BURSTS);
    byte[] ping = host.ping().withData(new byte[256 * KIB]).encode(false, false);
    try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
      Future<?> flood =
          thread.submit(() -> {
            for (int i = 0; i < 256; i++) {
              host.sendBytes(ping);
            }
            return null;
          });
      Thread.sleep(500);
      assertThat(flood).isNotDone();
      for (int i = 0; i < 256; i++) {
        host.receive(Frame.NOP_IN);
      }
      flood.get();
    }
  }

  @Test
  void orderedCommandsOfManyHostsShareLittleMemoryWithoutDeadlock() throws Exception {
    limitMemory(4 * MIB, 48 * MIB);
    List<Callable<Void>> hosts = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Initiator host = loggedIn(LARGE_BURSTS);
      int region = i;
      hosts.add(() -> {
        writeAndReadInOrder(host, region * 2 * MIB, new Random(region));
        return null;
      });
    }
    try (ExecutorService threads = Executors.newFixedThreadPool(hosts.size())) {
      for (Future<Void> done : threads.invokeAll(hosts)) {
        done.get();
      }
    }
  }

  /** Queues ORDERED writes, each with a SIMPLE read behind it that must see just that write. */
  private static void writeAndReadInOrder(Initiator host, int offsetBytes, Random random)
      throws IOException {
    Map<Integer, byte[]> dataByTag = new HashMap<>();
    Queue<Frame> commands = new ArrayDeque<>();
    for (int i = 0; i < 12; i++) {
      byte[] data = new byte[512 * (1 + random.nextInt(4096))];
      random.nextBytes(data);
      Frame write =
          host.write(offsetBytes, data.length).ordered().withData(Arrays.copyOf(data, 512));
      for (Frame command : List.of(write, host.read(offsetBytes, data.length))) {
        dataByTag.put(command.tag(), data);
        commands.add(command);
      }
    }
    while (!commands.isEmpty()) {
      host.send(commands.remove());
    }
    while (!dataByTag.isEmpty()) {
      Frame frame = host.receive();
      byte[] data = dataByTag.get(frame.tag());
      if (frame.opcode() == Frame.R2T) {
        host.answer(frame, data);
      } else if (frame.opcode() == Frame.DATA_IN) {
        int length = frame.data.length;
        assertThat(
                Arrays.equals(frame.data, 0, length, data, frame.offset(), frame.offset() + length))
            .isTrue();
      }
      if (frame.hasStatus()) {
        assertThat(frame.status()).isZero();
        dataByTag.remove(frame.tag());
      }
    }
  }
}
