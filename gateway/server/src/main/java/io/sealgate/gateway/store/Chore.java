package io.sealgate.gateway.store;

import io.sealgate.engine.UnavailableException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Background work on a thread of its own, once a second. Logs when it stops and starts working. */
public final class Chore implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Chore.class);
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** One round. */
  public interface Work {
    void run() throws UnavailableException;
  }

  private final String name;
  private final Work work;
  private final Thread thread;
  private volatile boolean closed;
  private boolean failing;

  public Chore(String name, Work work) {
    this.name = name;
    this.work = work;
    this.thread = Thread.ofPlatform().name(name).daemon().unstarted(this::repeat);
    thread.start();
  }

  private void repeat() {
    try {
      while (!closed) {
        Thread.sleep(PAUSE);
        runOnce();
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private void runOnce() {
    try {
      work.run();
      if (failing) {
        LOG.info("Resumed {}", name);
      }
      failing = false;
    } catch (UnavailableException | RuntimeException e) {
      if (!failing && !closed) {
        LOG.warn("Paused {}: {}", name, e.getMessage(), e instanceof RuntimeException ? e : null);
      }
      failing = true;
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
  }
}
