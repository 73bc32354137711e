package io.sealgate.lab.analysis;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Reads ranges of files that may be changing. */
final class FileRanges {
  private FileRanges() {}

  /** Returns how many bytes it read, which is fewer only at the file's end. */
  static int read(FileChannel file, long offsetBytes, byte[] into, int length) throws IOException {
    ByteBuffer target = ByteBuffer.wrap(into, 0, length);
    while (target.hasRemaining()) {
      if (file.read(target, offsetBytes + target.position()) < 0) {
        break;
      }
    }
    return target.position();
  }
}
