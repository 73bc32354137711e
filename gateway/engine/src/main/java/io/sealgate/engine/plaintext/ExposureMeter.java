package io.sealgate.engine.plaintext;

import java.util.function.LongSupplier;

/** Sums one volume's held plaintext over time. Not thread-safe. */
final class ExposureMeter {
  private static final double NANOS_PER_SECOND = 1e9;

  private final LongSupplier nanoClock;
  private long periodStartNanos;
  private long summedUntilNanos;
  private long bytes;
  private long writtenBytes;
  private double byteNanos;
  private double writtenByteNanos;
  private long maxBytes;
  private long maxWrittenBytes;
  private long servedBytes;
  private long servedBlocks;

  ExposureMeter(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    periodStartNanos = nanoClock.getAsLong();
    summedUntilNanos = periodStartNanos;
  }

  void change(int changeBytes, boolean written) {
    sumUntilNow();
    bytes += changeBytes;
    maxBytes = Math.max(maxBytes, bytes);
    if (written) {
      writtenBytes += changeBytes;
      maxWrittenBytes = Math.max(maxWrittenBytes, writtenBytes);
    }
  }

  void served(long bytesOfOneBlock) {
    servedBytes += bytesOfOneBlock;
    servedBlocks++;
  }

  HeldPlaintext held() {
    return new HeldPlaintext(bytes, writtenBytes);
  }

  PlaintextExposure drain() {
    sumUntilNow();
    PlaintextExposure period =
        new PlaintextExposure(
            (summedUntilNanos - periodStartNanos) / NANOS_PER_SECOND,
            byteNanos / NANOS_PER_SECOND,
            writtenByteNanos / NANOS_PER_SECOND,
            maxBytes,
            maxWrittenBytes,
            servedBytes,
            servedBlocks);
    periodStartNanos = summedUntilNanos;
    byteNanos = 0;
    writtenByteNanos = 0;
    maxBytes = bytes;
    maxWrittenBytes = writtenBytes;
    servedBytes = 0;
    servedBlocks = 0;
    return period;
  }

  private void sumUntilNow() {
    long now = nanoClock.getAsLong();
    double elapsed = (double) (now - summedUntilNanos);
    byteNanos += elapsed * bytes;
    writtenByteNanos += elapsed * writtenBytes;
    summedUntilNanos = now;
  }
}
