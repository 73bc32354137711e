package io.sealgate.backends.device;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * An open device. Thread-safe, and deaf to interrupts.
 *
 * <p>A power cut may drop, reorder or tear any write since the last flush.
 */
interface Device extends AutoCloseable {
  interface Opener {
    /** Opens the device, for the caller alone if it is to be written, or throws. */
    Device open() throws IOException;
  }

  /** Throws if the device is gone, or its name now leads to another. */
  long sizeBytes() throws IOException;

  /** Fills the rest of the buffer, or throws. */
  void read(long positionBytes, ByteBuffer into) throws IOException;

  default byte[] read(long positionBytes, int lengthBytes) throws IOException {
    byte[] bytes = new byte[lengthBytes];
    read(positionBytes, ByteBuffer.wrap(bytes));
    return bytes;
  }

  void write(long positionBytes, ByteBuffer from) throws IOException;

  /** Makes durable every write that has returned, an earlier opener's too. */
  void flush() throws IOException;

  /** Waits for the calls under way, and makes all later ones fail. May be repeated. */
  @Override
  void close();
}
