package io.sealgate.iscsi;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.sealgate.engine.volume.BlockDevice;
import io.sealgate.engine.volume.CacheLostException;
import io.sealgate.scsi.Outcome;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** The device tells of a lost cache once. A host must hear of it all the same, and only once. */
class LostCacheTest extends ServerFixture {
  private static final int SYNCHRONIZE_CACHE = 0x35;
  private static final int EXP_STAT_SN = 28;

  private final AtomicBoolean lost = new AtomicBoolean(true);
  private volatile Runnable duringFlush = () -> {};

  @Test
  void statusThatWasNeverSentIsToldToTheNextLogin() throws Exception {
    Initiator host = logInAfterACrash();
    duringFlush = () -> targets.mayReply = false;
    host.send(flush(host));
    host.assertClosed();
    await(() -> targets.events.contains("close"));
    assertThat(lost).isFalse();
    targets.mayReply = true;
    assertThat(flushAfterLoggingInAgain(host)).isEqualTo(Outcome.CHECK_CONDITION);
  }

  @Test
  void statusCountsAsHeardOnlyOnceItIsAcknowledged() throws Exception {
    Initiator host = logInAfterACrash();
    host.send(flush(host));
    acknowledgeUpTo(host.receive().statSn(), host);

    Initiator again = logInAgain(host);
    again.send(flush(again));
    Frame status = again.receive();
    assertThat(status.status()).isEqualTo(Outcome.CHECK_CONDITION);
    acknowledgeUpTo(status.statSn() + 1, again);
    assertThat(flushAfterLoggingInAgain(again)).isEqualTo(Outcome.GOOD);
  }

  private static void acknowledgeUpTo(int expStatSn, Initiator host) throws IOException {
    host.send(host.ping().withInt(EXP_STAT_SN, expStatSn));
    host.receive(Frame.NOP_IN);
  }

  private int flushAfterLoggingInAgain(Initiator old) throws Exception {
    Initiator again = logInAgain(old);
    again.send(flush(again));
    return again.receive().status();
  }

  private Initiator logInAgain(Initiator old) throws Exception {
    Initiator again = connect();
    again.isid = old.isid;
    again.logIn();
    again.takeUnitAttention();
    return again;
  }

  private static Frame flush(Initiator host) {
    return host.testUnitReady().withByte(32, SYNCHRONIZE_CACHE);
  }

  private Initiator logInAfterACrash() throws Exception {
    BlockDevice crashed =
        Reflection.newProxy(
            BlockDevice.class,
            (proxy, method, arguments) -> {
              if (method.getName().equals("flush") && lost.getAndSet(false)) {
                duringFlush.run();
                throw new CacheLostException();
              }
              return method.getName().equals("cachesWrites")
                  ? true
                  : method.invoke(device, arguments);
            });
    targets.standIn = FakeTargets.diskOn(crashed, 1, FakeTargets.OPEN);
    return loggedIn();
  }
}
