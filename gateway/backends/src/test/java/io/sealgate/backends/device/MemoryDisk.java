package io.sealgate.backends.device;

import static io.sealgate.backends.device.Layout.BLOCK_BYTES;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** A small disk with a volatile cache. It has no lock, like one device under two nodes. */
final class MemoryDisk {
  static final int SECTOR_BYTES = 512;

  private static final class Write {
    final int position;
    final byte[] bytes;

    Write(int position, byte[] bytes) {
      this.position = position;
      this.bytes = bytes;
    }
  }

  final Layout layout;
  private final Random random;
  private final byte[] durable;
  private final byte[] visible;
  private final List<Write> unflushed = new ArrayList<>();
  private final List<Write> lost = new ArrayList<>();
  private final Set<Long> unreadableSectors = new HashSet<>();
  private long changesLeft = Long.MAX_VALUE;
  private int losingFlush = -1;
  private int flushes;
  private volatile Runnable beforeFlush = () -> {};

  MemoryDisk(int groups, long seed) {
    layout = new Layout(1, groups);
    random = new Random(seed);
    durable = new byte[(int) layout.sizeBytes()];
    visible = new byte[durable.length];
  }

  DeviceStore newStore() {
    return newStore(1L << 30);
  }

  DeviceStore newStore(long heapBytes) {
    return new DeviceStore(
        "memory", new Mounter(Handle::new, Access.READ_WRITE, random, heapBytes));
  }

  DeviceStore newReader() {
    return new DeviceStore("memory", new Mounter(Handle::new, Access.READ_ONLY, random, 1L << 30));
  }

  DeviceStore format() throws IOException {
    DeviceStore store = newStore();
    store.writeMarker("d");
    return store;
  }

  /** After this many writes and flushes, all further ones fail. */
  synchronized void failAfter(long changes) {
    changesLeft = changes;
  }

  /**
   * After this many more flushes, one fails as on Linux: its writes can still be read from the
   * cache, but no later flush takes them to the disk.
   */
  synchronized void loseFlushAfter(int count) {
    losingFlush = flushes + count;
  }

  synchronized boolean hasFailed() {
    return changesLeft < 0;
  }

  synchronized int flushes() {
    return flushes;
  }

  void beforeFlush(Runnable action) {
    beforeFlush = action;
  }

  /** Until the sector is written. */
  synchronized void makeUnreadable(long position) {
    unreadableSectors.add(position / SECTOR_BYTES);
  }

  synchronized byte[] peek(long position, int length) {
    byte[] bytes = new byte[length];
    System.arraycopy(visible, (int) position, bytes, 0, length);
    return bytes;
  }

  synchronized void poke(long position, byte[] bytes) {
    System.arraycopy(bytes, 0, visible, (int) position, bytes.length);
    System.arraycopy(bytes, 0, durable, (int) position, bytes.length);
  }

  /**
   * Applies the unflushed writes in any order, and drops or tears any of their sectors. A torn data
   * sector has old and new bytes; any other turns to noise.
   */
  synchronized void cutPower() {
    Collections.shuffle(unflushed, random);
    for (Write write : unflushed) {
      int fate = random.nextInt(3);
      for (int done = 0; done < write.bytes.length; ) {
        int at = write.position + done;
        int count = Math.min(write.bytes.length - done, SECTOR_BYTES - at % SECTOR_BYTES);
        switch (fate < 2 ? fate : random.nextInt(3)) {
          case 0 -> {}
          case 1 -> System.arraycopy(write.bytes, done, durable, at, count);
          default -> tear(write.bytes, done, at, count);
        }
        done += count;
      }
    }
    unflushed.addAll(lost);
    lost.clear();
    for (Write write : unflushed) {
      System.arraycopy(durable, write.position, visible, write.position, write.bytes.length);
    }
    unflushed.clear();
  }

  private void tear(byte[] bytes, int offset, int at, int count) {
    int block = (at - Layout.EDGE_BYTES) / BLOCK_BYTES;
    if (at < Layout.EDGE_BYTES || block % 43 == 0) {
      System.arraycopy(Blobs.bytes(random.nextLong(), count), 0, durable, at, count);
    } else {
      System.arraycopy(bytes, offset, durable, at, random.nextInt(count));
    }
  }

  private final class Handle implements Device {
    private boolean closed;

    @Override
    public long sizeBytes() throws IOException {
      synchronized (MemoryDisk.this) {
        requireOpen();
        return visible.length;
      }
    }

    @Override
    public void read(long positionBytes, ByteBuffer into) throws IOException {
      synchronized (MemoryDisk.this) {
        requireOpen();
        long end = positionBytes + into.remaining();
        if (end > visible.length) {
          throw new EOFException();
        }
        for (long sector : unreadableSectors) {
          if (sector >= positionBytes / SECTOR_BYTES && sector * SECTOR_BYTES < end) {
            throw new IOException("Input/output error");
          }
        }
        into.put(visible, (int) positionBytes, into.remaining());
      }
    }

    @Override
    public void write(long positionBytes, ByteBuffer from) throws IOException {
      synchronized (MemoryDisk.this) {
        beginChange();
        byte[] bytes = new byte[from.remaining()];
        from.get(bytes);
        System.arraycopy(bytes, 0, visible, (int) positionBytes, bytes.length);
        unflushed.add(new Write((int) positionBytes, bytes));
        long end = positionBytes + bytes.length;
        unreadableSectors.removeIf(
            sector -> sector * SECTOR_BYTES >= positionBytes && sector < end / SECTOR_BYTES);
      }
    }

    @Override
    public void flush() throws IOException {
      beforeFlush.run();
      synchronized (MemoryDisk.this) {
        beginChange();
        if (flushes == losingFlush) {
          losingFlush = -1;
          lost.addAll(unflushed);
          unflushed.clear();
          throw new IOException("Input/output error");
        }
        for (Write write : unflushed) {
          System.arraycopy(write.bytes, 0, durable, write.position, write.bytes.length);
        }
        unflushed.clear();
        flushes++;
      }
    }

    @Override
    public void close() {
      synchronized (MemoryDisk.this) {
        closed = true;
      }
    }

    private void beginChange() throws IOException {
      requireOpen();
      if (--changesLeft < 0) {
        throw new IOException("Input/output error");
      }
    }

    private void requireOpen() throws IOException {
      if (closed) {
        throw new ClosedChannelException();
      }
    }
  }
}
