package io.sealgate.metadata.rotation;

import io.sealgate.metadata.database.Outages;
import io.sealgate.metadata.database.Sessions;
import io.sealgate.metadata.keyproviders.KeyProviderException;
import io.sealgate.metadata.keyring.Keyring;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Runs {@link KeyUpkeep} for as long as the service runs, in a session of its own. */
@Component
final class KeyWatch implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(KeyWatch.class);
  private static final Duration PAUSE = Duration.ofSeconds(2);

  private final Sessions sessions;
  private final Keyring keyring;
  private final Outages outages;
  private final Thread thread;
  private volatile Sessions.@Nullable Session session;
  private volatile boolean closed;
  private String lastProblem = "";

  KeyWatch(Sessions sessions, Keyring keyring, Outages outages) {
    this.sessions = sessions;
    this.keyring = keyring;
    this.outages = outages;
    this.thread = Thread.ofPlatform().name("key-watch").daemon().unstarted(this::repeat);
    thread.start();
  }

  private void repeat() {
    try {
      while (!closed) {
        try (Sessions.Session opened = sessions.open()) {
          session = opened;
          watch(opened);
        } catch (RuntimeException e) {
          if (!closed && !outages.explain(e)) {
            log.error("The upkeep of the master key failed", e);
          }
        }
        Thread.sleep(PAUSE);
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private void watch(Sessions.Session opened) {
    Replicas.join(opened.jdbc());
    KeyUpkeep upkeep = new KeyUpkeep(opened, keyring);
    while (!closed) {
      try {
        upkeep.doRound();
        lastProblem = "";
      } catch (KeyProviderException e) {
        if (!e.sentence().equals(lastProblem)) {
          log.warn("This replica cannot open the new master key. {}", e.sentence());
          lastProblem = e.sentence();
        }
      }
      opened.awaitNotification(PAUSE);
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    Sessions.Session last = session;
    if (last != null) {
      last.close();
    }
  }
}
