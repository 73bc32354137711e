package io.sealgate.backends.device;

import static io.sealgate.backends.device.Layout.BLOCK_BYTES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The way to a device for its header and table, which remembers the blocks that no flush has
 * covered. One thread at a time writes and flushes, a whole block with each write.
 *
 * <p>After a failed flush Linux may keep the lost writes in its cache, as if they were on the disk.
 * The next load would see two good copies where the disk has one, and then tear that one.
 */
final class MetadataWrites implements Device {
  private final Device device;
  private final long formatId;
  private final Set<Long> unflushedPositions = ConcurrentHashMap.newKeySet();

  /** Takes over what the load before this one left unflushed, if that was of the same format. */
  MetadataWrites(Device device, long formatId, @Nullable MetadataWrites earlier) {
    this.device = device;
    this.formatId = formatId;
    if (earlier != null && earlier.formatId == formatId) {
      unflushedPositions.addAll(earlier.unflushedPositions);
    }
  }

  /** Makes the next flush cover those blocks. Each has a durable twin, so it may tear. */
  void repeatUnflushed() throws IOException {
    for (long position : unflushedPositions) {
      byte[] block;
      try {
        block = device.read(position, BLOCK_BYTES);
      } catch (IOException e) {
        // Then the load cannot mistake it for a good copy.
        continue;
      }
      device.write(position, ByteBuffer.wrap(block));
    }
  }

  @Override
  public void write(long positionBytes, ByteBuffer from) throws IOException {
    unflushedPositions.add(positionBytes);
    device.write(positionBytes, from);
  }

  @Override
  public void flush() throws IOException {
    device.flush();
    unflushedPositions.clear();
  }

  @Override
  public long sizeBytes() throws IOException {
    return device.sizeBytes();
  }

  @Override
  public void read(long positionBytes, ByteBuffer into) throws IOException {
    device.read(positionBytes, into);
  }

  @Override
  public void close() {
    device.close();
  }
}
