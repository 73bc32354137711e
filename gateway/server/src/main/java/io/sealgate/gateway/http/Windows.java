package io.sealgate.gateway.http;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;

/** The buffers that all requests have between their sockets and their handlers. Thread-safe. */
final class Windows {
  /** With less than this for each, requests move their bytes in small pieces. */
  static final int ROOMY_BYTES = 256 << 10;

  private static final int LARGEST_BYTES = 2 << 20;

  private final long sharedBytes;
  private final IntSupplier requests;
  private final AtomicLong usedBytes = new AtomicLong();

  Windows(long sharedBytes, IntSupplier requests) {
    this.sharedBytes = sharedBytes;
    this.requests = requests;
  }

  /**
   * How much one request may hold: less, the more there are. Zero if stalled clients sit on all of
   * it, and then each request goes on with one small piece at a time.
   */
  int sizeBytes() {
    return usedBytes.get() >= sharedBytes
        ? 0
        : (int) Math.min(LARGEST_BYTES, sharedBytes / Math.max(1, requests.getAsInt()));
  }

  boolean areCrowded() {
    return sizeBytes() < ROOMY_BYTES;
  }

  void take(int bytes) {
    usedBytes.addAndGet(bytes);
  }

  void giveBack(int bytes) {
    usedBytes.addAndGet(-bytes);
  }

  long usedBytes() {
    return usedBytes.get();
  }
}
