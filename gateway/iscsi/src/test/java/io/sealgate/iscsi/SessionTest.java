package io.sealgate.iscsi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest extends ServerFixture {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aNewLoginWaitsForTheOldSessionsWrites(boolean connectionWasLost) throws Exception {
    Initiator old = withStuckWrite();
    if (connectionWasLost) {
      old.hangUp();
    }

    Initiator impatient = logInAgain(old);
    old.assertClosed();
    linger();
    Initiator last = logInAgain(old);
    impatient.assertClosed();
    linger();
    assertThat(targets.events).containsExactly("admit");
    device.letGo();

    assertThat(last.receive(Frame.LOGIN_RESPONSE).loginStatus()).isZero();
    assertThat(targets.events).containsExactly("admit", "close", "admit");
    last.takeUnitAttention();
    byte[] newer = randomBytes(512);
    last.run(last.write(0, newer));
    assertThat(last.readBack(0, 512)).isEqualTo(newer);
  }

  @Test
  void aFailedLoginReplacesNothing() throws IOException {
    Initiator old = loggedIn();
    Initiator failing = connect();
    failing.isid = old.isid;
    failing.send(failing.loginTo(FakeTargets.OPEN, "MaxRecvDataSegmentLength=1"));
    assertThat(failing.receive().loginStatus()).isEqualTo(0x0200);
    old.assertQuiet();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aLogoutIsAnsweredOnceTheAdmissionIsClosed(int reason) throws Exception {
    Initiator host = withStuckWrite();

    host.send(host.logout(reason));
    linger();
    assertThat(targets.events).containsExactly("admit");
    device.letGo();

    assertThat(host.receive(Frame.LOGOUT_RESPONSE).code()).isZero();
    assertThat(targets.events).containsExactly("admit", "close");
    host.assertClosed();
  }

  @ParameterizedTest
  @CsvSource({"1, 9, 0x26, 1", "2, 0, 0x26, 2", "3, 0, 0x3f, 9"})
  void otherLogoutsLeaveTheSession(int reason, int connectionId, int opcode, int code)
      throws IOException {
    Initiator host = loggedIn();
    host.send(host.logout(reason).withByte(21, connectionId));
    assertThat(host.receive(opcode).code()).isEqualTo(code);
    host.assertQuiet();
  }

  @Test
  void closingTheServerWaitsForRunningWrites() throws Exception {
    Initiator host = withStuckWrite();

    CompletableFuture<Void> closed = CompletableFuture.runAsync(server()::close);
    host.assertClosed();
    linger();
    assertThat(closed).isNotDone();
    device.letGo();

    closed.get();
    assertThat(targets.events).containsExactly("admit", "close");
  }

  @Test
  void anEvictionEndsTheSession() throws Exception {
    Initiator host = loggedIn();
    targets.evictions.getFirst().run();
    host.assertClosed();
    await(() -> targets.events.contains("close"));
  }

  @Test
  void withoutTheLeaseNothingIsAnswered() throws Exception {
    Initiator pinging = loggedIn();
    Initiator leaving = loggedIn();
    Initiator asking = loggedIn();
    Initiator writing = withStuckWrite();
    Initiator reading = loggedIn();
    reading.send(reading.read(0, 512));
    await(() -> device.calls() == 2);
    Initiator arriving = connect();

    targets.mayReply = false;
    device.letGo();
    pinging.send(pinging.ping());
    leaving.send(leaving.logout(0));
    asking.send(asking.write(0, 512));
    arriving.send(arriving.loginTo(FakeTargets.OPEN));

    for (Initiator host : new Initiator[] {pinging, leaving, asking, writing, reading, arriving}) {
      host.assertClosed();
    }
  }

  @Test
  void withoutTheLeaseNothingIsRun() throws Exception {
    Initiator host = loggedIn();

    targets.mayReply = false;
    host.send(host.read(0, 512));

    host.assertClosed();
    assertThat(device.calls()).isZero();
  }

  @Test
  void aPingIsEchoedWhileStorageHangs() throws Exception {
    Initiator host = withStuckWrite();
    byte[] data = randomBytes(101);
    host.send(host.ping().withData(data));
    assertThat(host.receive(Frame.NOP_IN).data).isEqualTo(data);
  }

  @Test
  void anIdleHostStaysWhileItAnswersPings() throws Exception {
    limitTime(Duration.ofMillis(1500));
    Initiator host = connect();
    host.logIn();

    // Each ping comes after a third of the time-out.
    for (int i = 0; i < 4; i++) {
      answerPing(host);
    }
    assertThat(targets.events).containsExactly("admit");

    await(() -> targets.events.contains("close"));
  }

  @Test
  void aHostThatWithholdsWriteDataIsDropped() throws Exception {
    limitTime(Duration.ofSeconds(1));
    Initiator host = connect();
    host.logIn();
    host.send(host.write(0, 512));
    keepTalkingUntilDropped(host);
  }

  @Test
  void aHostThatStopsReadingIsDropped() throws Exception {
    limitTime(Duration.ofSeconds(1));
    Initiator host = connect();
    host.logIn(LARGE_BURSTS);
    for (int i = 0; i < 8; i++) {
      host.send(host.read(0, 4 * MIB));
    }
    keepTalkingUntilDropped(host);
  }

  private void keepTalkingUntilDropped(Initiator host) throws InterruptedException {
    await(() -> {
      try {
        host.send(pingAnswer(1));
        return false;
      } catch (IOException dropped) {
        return targets.events.contains("close");
      }
    });
  }

  private static void answerPing(Initiator host) throws IOException {
    Frame ping = host.receive(Frame.NOP_IN);
    assertThat(ping.tag()).isEqualTo(Frame.NO_TAG);
    assertThat(ping.transferTag()).isNotEqualTo(Frame.NO_TAG);
    host.send(pingAnswer(ping.transferTag()));
  }

  private static Frame pingAnswer(int transferTag) {
    return new Frame(Frame.IMMEDIATE | Frame.NOP_OUT, Frame.FINAL, Frame.NO_TAG)
        .withInt(20, transferTag);
  }

  private Initiator withStuckWrite() throws Exception {
    Initiator host = loggedIn();
    device.hold();
    host.send(host.write(0, randomBytes(512)));
    await(() -> device.calls() == 1);
    return host;
  }

  private Initiator logInAgain(Initiator old) throws IOException {
    Initiator again = connect();
    again.isid = old.isid;
    again.send(again.loginTo(FakeTargets.OPEN));
    return again;
  }
}
