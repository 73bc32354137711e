package io.sealgate.iscsi;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.io.IOException;
import java.net.SocketException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** Damaged conversations must hang nothing, leak nothing, and raise no unexpected exception. */
class FuzzTest extends ServerFixture {
  private static final int CONNECTIONS = Integer.getInteger("sealgate.fuzz.connections", 200);

  private final Logger log = (Logger) LoggerFactory.getLogger("io.sealgate");
  private final ListAppender<ILoggingEvent> logged = new ListAppender<>();

  @BeforeEach
  void watchTheLog() {
    logged.start();
    log.addAppender(logged);
  }

  @AfterEach
  void nothingFailedInside() throws IOException {
    Initiator host = loggedIn();
    assertThat(host.run(host.testUnitReady().withByte(32, 0x12)).status()).isZero();
    server().close();
    log.detachAppender(logged);
    assertThat(logged.list).noneMatch(event -> event.getLevel().equals(Level.ERROR));
  }

  @Test
  void damagedLogins() throws IOException {
    for (int i = 0; i < CONNECTIONS; i++) {
      try (Initiator host = connect()) {
        String target = "TargetName=" + (i % 2 == 0 ? FakeTargets.OPEN : FakeTargets.LOCKED);
        List<Frame> steps =
            List.of(
                host.loginRequest(0x81, "InitiatorName=a", target, "AuthMethod=CHAP,None"),
                i % 2 == 0
                    ? host.loginRequest(0x04, LARGE_BURSTS)
                    : host.loginRequest(0, "CHAP_A=5"),
                i % 2 == 0
                    ? host.loginRequest(0x87, "HeaderDigest=None", "MaxOutstandingR2T=0x10")
                    : host.loginRequest(
                        0x83, "CHAP_N=alice", "CHAP_R=0bAAAA", "CHAP_I=1", "CHAP_C=0x1"));
        int victim = random.nextInt(steps.size());
        for (Frame step : steps.subList(0, victim)) {
          host.send(step);
          assertThat(host.receive().loginStatus()).isZero();
        }
        Frame damaged = steps.get(victim);
        damage(random.nextBoolean() ? damaged.data : damaged.header.array());
        host.send(damaged);
        host.awaitAnswerOrEnd();
      }
    }
    assertThat(targets.initiatorPorts.size()).isBetween(1, CONNECTIONS / 2);
  }

  @Test
  void damagedSessions() throws IOException {
    limitMemory(4 * MIB, 16 * KIB);
    for (int i = 0; i < CONNECTIONS; i++) {
      try (Initiator host =
          loggedIn("InitialR2T=No", "FirstBurstLength=2048", "MaxBurstLength=2048")) {
        converse(host);
        host.hangUp();
      } catch (SocketException dropped) {
        // Closing the connection is one right answer to damage.
      }
    }
    assertThat(device.calls()).isPositive();
  }

  private void converse(Initiator host) throws IOException {
    Frame write = host.send(host.write(0, 2048));
    for (int i = 0; i < 40; i++) {
      int bytes = 512 * random.nextInt(8);
      Frame frame =
          switch (random.nextInt(12)) {
            case 0, 1 -> host.read(bytes, bytes);
            case 2 -> host.write(0, randomBytes(bytes)).ordered();
            case 3 -> host.write(0, 4 * MIB);
            case 4, 5 -> host.write(0, bytes).withByte(1, Frame.WRITE);
            case 6, 7 ->
                Initiator.dataOut(write.tag(), random.nextInt(-1, 3), 0, 0, randomBytes(bytes));
            case 8 -> host.abort(write);
            case 9 -> host.function(random.nextInt(7));
            case 10 -> host.text("SendTargets=", "X-y=z");
            default -> i < 30 ? host.ping().withData(randomBytes(7)) : host.logout(0);
          };
      if ((frame.flags() & Frame.WRITE) != 0) {
        write = frame;
      }
      byte[] encoded = frame.encode(false, false);
      if (random.nextInt(8) == 0) {
        damage(encoded);
      }
      host.sendBytes(encoded);
    }
  }

  private void damage(byte[] bytes) {
    int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(48, bytes.length));
    bytes[at] =
        (byte) (random.nextBoolean() ? random.nextInt() : bytes[at] ^ (1 << random.nextInt(8)));
  }
}
