package io.sealgate.gateway.memory;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Metrics;
import io.netty.util.internal.PlatformDependent;
import io.sealgate.settings.ByteSize;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one figure from which all that grows with load is sized. It leaves a quarter of the heap and
 * of direct memory for the rest: code, keys, background work, and the collector's slack.
 */
public final class MemoryBudget {
  private static final long LEAST_SHARED_BYTES = 160L << 20;

  /** Each may have a thread, which no share accounts for. */
  private static final int MOST_CONNECTIONS = 4096;

  private static final int SHARED_BYTES_PER_CONNECTION = 256 << 10;

  /** The most that the JVM may take. */
  public record Jvm(long heapBytes, long directBytes) {
    public static Jvm running() {
      return new Jvm(Runtime.getRuntime().maxMemory(), PlatformDependent.maxDirectMemory());
    }
  }

  private final long sharedBytes;
  private final long plaintextBytes;

  private MemoryBudget(long sharedBytes, long plaintextBytes) {
    this.sharedBytes = sharedBytes;
    this.plaintextBytes = plaintextBytes;
  }

  /**
   * Checks what the operator asked for against what the JVM has.
   *
   * @param askedBytes null for all that the JVM has room for
   * @throws IllegalArgumentException with a sentence for the operator
   */
  public static MemoryBudget of(@Nullable Long askedBytes, long plaintextBytes, Jvm jvm) {
    // Filing small blocks takes a twelfth of their size in heap, so this leaves two thirds free.
    if (plaintextBytes / 4 > jvm.heapBytes()) {
      throw new IllegalArgumentException(
          "--plaintext-memory can be at most %s, which is four times the heap (-Xmx)"
              .formatted(ByteSize.format(4 * jvm.heapBytes())));
    }
    long roomBytes =
        Math.min(
            room(jvm.heapBytes(), Share.TOTAL_WEIGHT - Share.DIRECT_WEIGHT),
            room(jvm.directBytes() - plaintextBytes, Share.DIRECT_WEIGHT));
    if (roomBytes < LEAST_SHARED_BYTES) {
      throw new IllegalArgumentException(
          "the gateway needs -Xmx128m, and a -XX:MaxDirectMemorySize of 86 MiB more than --plaintext-memory");
    }
    if (askedBytes == null) {
      return new MemoryBudget(roomBytes, plaintextBytes);
    }
    long sharedBytes = askedBytes - plaintextBytes;
    if (sharedBytes < LEAST_SHARED_BYTES) {
      throw new IllegalArgumentException(
          "--memory must be at least %s more than --plaintext-memory"
              .formatted(ByteSize.format(LEAST_SHARED_BYTES)));
    }
    if (sharedBytes > roomBytes) {
      throw new IllegalArgumentException(
          "--memory can be at most %s with this -Xmx and -XX:MaxDirectMemorySize"
              .formatted(ByteSize.format(roomBytes + plaintextBytes)));
    }
    return new MemoryBudget(sharedBytes, plaintextBytes);
  }

  /** How much can be shared out if this weight of it is to fill three quarters of the limit. */
  private static long room(long limitBytes, int weight) {
    return (long) (limitBytes * 0.75 * Share.TOTAL_WEIGHT / weight);
  }

  public long totalBytes() {
    return sharedBytes + plaintextBytes;
  }

  public long bytes(Share share) {
    return (long) ((double) sharedBytes * share.weight / Share.TOTAL_WEIGHT);
  }

  public long plaintextBytes() {
    return plaintextBytes;
  }

  /** As many as {@link Share#S3_CONNECTIONS} and {@link Share#S3_SOCKETS} provide for. */
  public int s3Connections() {
    return (int) Math.min(MOST_CONNECTIONS, sharedBytes / SHARED_BYTES_PER_CONNECTION);
  }

  /** Shows each share as a metric. */
  public void publish() {
    for (Share share : Share.values()) {
      gauge("budget", share.name(), () -> bytes(share));
    }
    gauge("budget", "plaintext", this::plaintextBytes);
  }

  /** Shows how much of a share is in use. */
  public static void track(Share share, Supplier<Number> usedBytes) {
    gauge("used", share.name(), usedBytes);
  }

  private static void gauge(String kind, String share, Supplier<Number> bytes) {
    Gauge.builder("sealgate.memory." + kind, bytes)
        .tag("share", share.toLowerCase(Locale.ROOT))
        .baseUnit("bytes")
        .register(Metrics.globalRegistry);
  }

  @Override
  public String toString() {
    return ByteSize.format(totalBytes());
  }
}
