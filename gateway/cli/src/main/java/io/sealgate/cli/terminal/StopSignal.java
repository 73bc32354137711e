package io.sealgate.cli.terminal;

import java.util.concurrent.Semaphore;

/** Turns SIGTERM, SIGINT and SIGHUP into a request, and the exit that follows into status 0. */
public final class StopSignal implements AutoCloseable {
  private final Semaphore finished = new Semaphore(0);
  private final Thread hook = new Thread(this::awaitOrderlyStop, "stop-signal");
  private volatile boolean received;
  private volatile int exitStatus;

  private StopSignal() {}

  public static StopSignal install() {
    StopSignal signal = new StopSignal();
    Runtime.getRuntime().addShutdownHook(signal.hook);
    return signal;
  }

  public boolean received() {
    return received;
  }

  /** Takes the place of status 0. */
  public void exitWith(int status) {
    exitStatus = status;
  }

  /** Says that everything has stopped. */
  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      finished.release();
    }
  }

  private void awaitOrderlyStop() {
    received = true;
    finished.acquireUninterruptibly();
    // Left alone, the JVM would exit with 128 plus the signal's number.
    Runtime.getRuntime().halt(exitStatus);
  }
}
