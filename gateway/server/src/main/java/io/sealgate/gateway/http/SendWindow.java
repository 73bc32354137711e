package io.sealgate.gateway.http;

import java.time.Duration;
import java.util.function.IntSupplier;

/** Counts what a worker has handed to the event loop and the socket has not yet taken. */
final class SendWindow {
  private final IntSupplier windowBytes;

  private int writes;
  private int bytes;
  private long progressNanos;
  private boolean failed;

  SendWindow(IntSupplier windowBytes) {
    this.windowBytes = windowBytes;
  }

  int sizeBytes() {
    return windowBytes.getAsInt();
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
    if (failed || bytes <= windowBytes.getAsInt() / 2) {
      notifyAll();
    }
  }

  /** Has no timeout of its own: a stalled connection is closed, which fails its writes. */
  synchronized void awaitRoom() throws FaultException {
    while (!failed && bytes >= windowBytes.getAsInt()) {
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
