package io.sealgate.lab.replay;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that loses its name once it is open, so that not even a killed process leaves it. */
final class ScratchFile implements Closeable {
  private final FileChannel channel;

  ScratchFile(Path folder) throws IOException {
    Path name = Files.createTempFile(folder, "sealgate-replay-", "");
    try {
      channel = FileChannel.open(name, READ, WRITE);
    } finally {
      Files.delete(name);
    }
  }

  void read(long position, byte[] into, int at, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(into, at, length);
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, position + buffer.position() - at) < 0) {
        throw new EOFException("a temporary file ends early");
      }
    }
  }

  void write(long position, byte[] from, int at, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(from, at, length);
    while (buffer.hasRemaining()) {
      channel.write(buffer, position + buffer.position() - at);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
