package io.sealgate.advisor;

import java.util.Map;
import java.util.TreeMap;

/** The sizes of an object volume's parts. Sizes within the same 4 KiB share an entry. */
public final class HeldObjects implements Holdings {
  private static final int GRAIN_BYTES = 4096;
  private static final int MIB = 1 << 20;

  /** Parts of about one size, which all end on a block's boundary or all do not. */
  record Parts(long count, long bytes) {
    double meanBytes() {
      return (double) bytes / count;
    }
  }

  private final Map<Long, Parts> parts = new TreeMap<>();
  private final Map<Integer, Long> objectsByPartCount = new TreeMap<>();
  private long logicalBytes;

  /** Adds so many objects of about one size, each uploaded in so many parts. */
  public void add(long totalBytes, int partCount, long objects) {
    logicalBytes += totalBytes;
    long sizeBytes = totalBytes / objects;
    if (partCount < 2) {
      addParts(sizeBytes, objects);
      return;
    }
    // Clients cut parts of one size, nearly always in whole MiB.
    long partBytes = Math.ceilDiv(sizeBytes, (long) partCount * MIB) * MIB;
    if (partBytes * (partCount - 1) >= sizeBytes) {
      partBytes = sizeBytes / partCount;
    }
    addParts(partBytes, objects * (partCount - 1));
    addParts(sizeBytes - partBytes * (partCount - 1), objects);
    objectsByPartCount.merge(partCount, objects, Long::sum);
  }

  private void addParts(long sizeBytes, long count) {
    if (sizeBytes > 0 && count > 0) {
      parts.merge(
          sizeBytes / GRAIN_BYTES + Math.ceilDiv(sizeBytes, GRAIN_BYTES),
          new Parts(count, sizeBytes * count),
          (a, b) -> new Parts(a.count + b.count, a.bytes + b.bytes));
    }
  }

  @Override
  public long logicalBytes() {
    return logicalBytes;
  }

  Iterable<Parts> parts() {
    return parts.values();
  }

  /** Of multipart objects alone. */
  Map<Integer, Long> objectsByPartCount() {
    return objectsByPartCount;
  }
}
