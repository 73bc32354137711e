package io.sealgate.simulation.model;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.cipher.Eme2;
import io.sealgate.engine.cipher.Gcm;
import io.sealgate.engine.cipher.Xts;
import io.sealgate.simulation.machine.Node;
import io.sealgate.simulation.machine.Scheduler;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NoncesTest {
  private static final byte[] NONCE = new byte[Gcm.NONCE_BYTES];
  private static final byte[] PLAIN = new byte[32];

  @Test
  void eachCipherIsCaughtWhenASecondInstanceRepeatsANonce() {
    byte[] sealed = new byte[PLAIN.length + Gcm.TAG_BYTES];

    assertCaughtTheSecondTime(() -> new Gcm(new byte[32]).seal(NONCE, PLAIN, 0, 32, sealed, 0));
    assertCaughtTheSecondTime(() -> new Gcm(new byte[32]).mac(NONCE, PLAIN, 0, 32));
    assertCaughtTheSecondTime(() -> new Xts(new byte[64]).encrypt(NONCE, PLAIN, 0, 32, sealed, 0));
    assertCaughtTheSecondTime(() -> new Eme2(new byte[64]).encrypt(NONCE, PLAIN, 0, 32, sealed, 0));
  }

  private static void assertCaughtTheSecondTime(Scheduler.Work seal) {
    Scheduler scheduler = Scheduler.start(new Random(1));
    Nonces.watch(new Chronicle(scheduler));
    Node node = new Node("gateway", scheduler);
    scheduler.spawn(node, seal);
    scheduler.runFor(Duration.ZERO);

    scheduler.spawn(node, seal);

    assertThatThrownBy(() -> scheduler.runFor(Duration.ZERO))
        .hasMessageStartingWith("REUSED_NONCE");
  }
}
