package io.sealgate.backends.device;

import static io.sealgate.backends.device.Header.IDENTITY_BYTES;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A formatted device, for as long as it can be relied on. Thread-safe.
 *
 * <p>Invariant: once a flush fails or the header is no longer ours, the device is closed for good.
 * A second flush may report success for writes that the first lost, so flushes take turns, and what
 * memory knows of the device is given up with it.
 */
final class HeldDevice {
  interface Steps {
    void run(Device device) throws IOException;
  }

  private final Device device;

  /** Null if the device is only read. */
  private final @Nullable MetadataWrites metadata;

  private final byte[] identity;
  private final ReentrantLock flushing = new ReentrantLock();
  private volatile Header header;

  private HeldDevice(Device device, @Nullable MetadataWrites metadata, Header header) {
    this.device = device;
    this.metadata = metadata;
    this.header = header;
    this.identity = Arrays.copyOf(header.encode(), IDENTITY_BYTES);
  }

  /** Writes the header, which mends a damaged copy and stops any earlier holder. */
  static HeldDevice take(Device device, MetadataWrites metadata, Header header) throws IOException {
    requireSize(device, header.layout());
    metadata.repeatUnflushed();
    // A process that was killed leaves writes that can be read but are not durable yet.
    metadata.flush();
    HeaderCopies.write(metadata, header);
    return new HeldDevice(device, metadata, header);
  }

  /** Only to read. The device counts as ours until its holder changes. */
  static HeldDevice watch(Device device, Header header) throws IOException {
    requireSize(device, header.layout());
    return new HeldDevice(device, null, header);
  }

  boolean isWritable() {
    return metadata != null;
  }

  Header header() {
    return header;
  }

  /** Throws unless the device is still there and ours. Returns its size. */
  long check() throws IOException {
    try {
      long sizeBytes = requireSize(device, header.layout());
      if (!isOurs(0) && !isOurs(1)) {
        throw new IOException("its header is gone, or another gateway has taken it");
      }
      return sizeBytes;
    } catch (IOException e) {
      device.close();
      throw e;
    }
  }

  private boolean isOurs(int copy) {
    try {
      return Arrays.equals(device.read(HeaderCopies.position(copy), IDENTITY_BYTES), identity);
    } catch (IOException e) {
      return false;
    }
  }

  private static long requireSize(Device device, Layout layout) throws IOException {
    long sizeBytes = device.sizeBytes();
    if (sizeBytes < layout.sizeBytes()) {
      throw new IOException(
          "it has shrunk to %d bytes, and needs %d".formatted(sizeBytes, layout.sizeBytes()));
    }
    return sizeBytes;
  }

  boolean wasFormattedOver() {
    return ForeignContent.recognise(device).isPresent()
        || (isWritable() && !ForeignContent.hasBlankFront(device));
  }

  void read(long positionBytes, ByteBuffer into) throws IOException {
    device.read(positionBytes, into);
  }

  /** For data. Not durable until some later flush. A failure concerns the caller alone. */
  void write(long positionBytes, ByteBuffer from) throws IOException {
    device.write(positionBytes, from);
  }

  /**
   * The only way to flush, and to write the header or table. If the steps fail, the device is
   * closed.
   */
  void exclusively(Steps steps) throws IOException {
    boolean succeeded = false;
    flushing.lock();
    try {
      check();
      steps.run(requireNonNull(metadata, "the device is only read"));
      check();
      succeeded = true;
    } finally {
      if (!succeeded) {
        device.close();
      }
      flushing.unlock();
    }
  }

  void changeHeader(UnaryOperator<Header> change) throws IOException {
    exclusively(flushable -> {
      Header changed = change.apply(header);
      HeaderCopies.write(flushable, changed);
      header = changed;
    });
  }

  void close() {
    try {
      if (isWritable()) {
        exclusively(Device::flush);
      }
    } catch (IOException e) {
      // Only second copies were left to flush, and the next start writes those again.
    }
    device.close();
  }
}
