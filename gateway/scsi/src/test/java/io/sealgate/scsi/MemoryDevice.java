package io.sealgate.scsi;

import io.sealgate.engine.volume.BlockDevice;
import java.io.IOException;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** A thin block device in memory, whose calls a test can watch, delay or fail. */
public final class MemoryDevice implements BlockDevice {
  public enum Call {
    READ,
    WRITE,
    UPDATE,
    TRIM,
    FLUSH,
    ALLOCATION
  }

  /** Runs before each call takes effect, under no lock. */
  public interface Hook {
    void before(Call call, long offsetBytes, long lengthBytes) throws IOException;
  }

  private final int blockBytes;
  private final boolean cachesWrites;
  private final NavigableMap<Long, byte[]> blocks = new TreeMap<>();
  private volatile long sizeBytes;
  private volatile Hook hook = (call, offset, length) -> {};

  public MemoryDevice(long sizeBytes) {
    this(sizeBytes, 4096, false);
  }

  public MemoryDevice(long sizeBytes, int blockBytes, boolean cachesWrites) {
    this.sizeBytes = sizeBytes;
    this.blockBytes = blockBytes;
    this.cachesWrites = cachesWrites;
  }

  public void hook(Hook hook) {
    this.hook = hook;
  }

  public void growTo(long sizeBytes) {
    this.sizeBytes = sizeBytes;
  }

  @Override
  public long sizeBytes() {
    return sizeBytes;
  }

  @Override
  public int blockBytes() {
    return blockBytes;
  }

  @Override
  public boolean cachesWrites() {
    return cachesWrites;
  }

  @Override
  public void read(long offsetBytes, byte[] into, int at, int length) throws IOException {
    Arrays.fill(into, at, at + length, (byte) 0xee); // what a failed read may leave behind
    beginTransfer(Call.READ, offsetBytes, length);
    copy(offsetBytes, into, at, length, false);
  }

  @Override
  public void write(long offsetBytes, byte[] from, int at, int length) throws IOException {
    beginTransfer(Call.WRITE, offsetBytes, length);
    copy(offsetBytes, from, at, length, true);
  }

  @Override
  public boolean update(long offsetBytes, int length, Edit edit) throws IOException {
    beginTransfer(Call.UPDATE, offsetBytes, length);
    byte[] content = new byte[length];
    synchronized (this) {
      copy(offsetBytes, content, 0, length, false);
      boolean changed = edit.apply(content);
      if (changed) {
        copy(offsetBytes, content, 0, length, true);
      }
      return changed;
    }
  }

  @Override
  public void trim(long offsetBytes, long lengthBytes) throws IOException {
    begin(Call.TRIM, offsetBytes, lengthBytes);
    long end = offsetBytes + lengthBytes;
    synchronized (this) {
      blocks
          .subMap(offsetBytes / blockBytes, Math.ceilDiv(end, blockBytes))
          .entrySet()
          .removeIf(block -> {
            long start = block.getKey() * blockBytes;
            int from = Math.clamp(offsetBytes - start, 0, blockBytes);
            int to = Math.clamp(end - start, 0, blockBytes);
            Arrays.fill(block.getValue(), from, to, (byte) 0);
            return to - from == blockBytes;
          });
    }
  }

  @Override
  public void flush() throws IOException {
    begin(Call.FLUSH, 0, 0);
  }

  /** A mapped run is one block long, which the contract allows. */
  @Override
  public Allocation allocationAt(long offsetBytes) throws IOException {
    begin(Call.ALLOCATION, offsetBytes, 1);
    long index = offsetBytes / blockBytes;
    synchronized (this) {
      Long next = blocks.ceilingKey(index);
      if (next != null && next == index) {
        return new Allocation(true, (index + 1) * blockBytes - offsetBytes);
      }
      return new Allocation(false, (next == null ? sizeBytes : next * blockBytes) - offsetBytes);
    }
  }

  private void beginTransfer(Call call, long offsetBytes, int length) throws IOException {
    Objects.checkIndex(length, MAX_TRANSFER_BYTES + 1);
    begin(call, offsetBytes, length);
  }

  private void begin(Call call, long offsetBytes, long lengthBytes) throws IOException {
    Objects.checkFromIndexSize(offsetBytes, lengthBytes, sizeBytes);
    hook.before(call, offsetBytes, lengthBytes);
  }

  private synchronized void copy(long offset, byte[] array, int at, int length, boolean store) {
    for (int done = 0; done < length; ) {
      long index = (offset + done) / blockBytes;
      int within = (int) ((offset + done) % blockBytes);
      int count = Math.min(length - done, blockBytes - within);
      if (store) {
        byte[] block = blocks.computeIfAbsent(index, unused -> new byte[blockBytes]);
        System.arraycopy(array, at + done, block, within, count);
      } else if (blocks.containsKey(index)) {
        System.arraycopy(blocks.get(index), within, array, at + done, count);
      } else {
        Arrays.fill(array, at + done, at + done + count, (byte) 0);
      }
      done += count;
    }
  }
}
