package io.sealgate.gateway.http;

import java.time.Duration;

/** Counts what a worker has handed to the event loop and the socket has not yet taken. */
final class SendWindow {
  private final Windows windows;

  private int writes;
  private int bytes;
  private long progressNanos;
  private boolean failed;

  SendWindow(Windows windows) {
    this.windows = windows;
  }

  /** Also once a write has failed, which {@link #awaitRoom} then tells of. */
  synchronized boolean isFull() {
    return failed || (bytes > 0 && bytes >= windows.sizeBytes());
  }

  synchronized void began(int lengthBytes) {
    if (writes++ == 0) {
      progressNanos = System.nanoTime();
    }
    bytes += lengthBytes;
  }

  synchronized void ended(int lengthBytes, boolean succeeded) {
    writes--;
    bytes -= lengthBytes;
    progressNanos = System.nanoTime();
    failed |= !succeeded;
    if (failed || bytes <= windows.sizeBytes() / 2) {
      notifyAll();
    }
  }

  /** Has no timeout of its own: a stalled connection is closed, which fails its writes. */
  synchronized void awaitRoom() throws FaultException {
    while (!failed && isFull()) {
      try {
        wait();
      } catch (InterruptedException stopping) {
        Thread.currentThread().interrupt();
        failed = true;
      }
    }
    if (failed) {
      throw new FaultException(Fault.DISCONNECTED);
    }
  }

  synchronized boolean isStalled(Duration timeout) {
    return writes > 0 && System.nanoTime() - progressNanos > timeout.toNanos();
  }
}
