package io.sealgate.lab.replay;

import io.sealgate.engine.volume.BlockDevice;
import io.sealgate.lab.trace.Operation;
import io.sealgate.lab.trace.Request;
import java.io.IOException;
import java.util.zip.CRC32C;

/** Makes requests of a disk, one at a time, and times nothing but the disk. */
final class Player {
  private static final int PIECE_BYTES = BlockDevice.MAX_TRANSFER_BYTES;

  private final Disk disk;
  private final Content content;
  private final byte[] buffer = new byte[PIECE_BYTES];
  private final CRC32C checksum = new CRC32C();

  /** Seeds each write's contents, so that a stale block differs from a fresh one. */
  private long writes;

  private long nanos;

  Player(Disk disk, Content content) {
    this.disk = disk;
    this.content = content;
  }

  /** Makes writes that are not timed. */
  void prepare(Iterable<Request> writesBeforehand) throws IOException {
    for (Request write : writesBeforehand) {
      play(write);
    }
    nanos = 0;
  }

  /** Returns a checksum of what the request has read. */
  int play(Request request) throws IOException {
    checksum.reset();
    long started = System.nanoTime();
    if (request.operation() == Operation.FLUSH) {
      disk.flush();
    } else if (request.operation() == Operation.TRIM) {
      disk.trim(request);
    } else if (request.lengthBytes() > 0) {
      disk.begin(request);
    }
    nanos += System.nanoTime() - started;
    long offsetBytes = request.offsetBytes();
    while (request.operation().movesData() && offsetBytes < request.endBytes()) {
      int length = pieceAt(offsetBytes, request.endBytes());
      if (request.operation() == Operation.WRITE) {
        write(offsetBytes, length);
      } else {
        read(offsetBytes, length);
      }
      offsetBytes += length;
    }
    return (int) checksum.getValue();
  }

  /** Flushes, and returns the time that the disk has taken. */
  long finish() throws IOException {
    play(new Request(Operation.FLUSH, 0, 0, 0, 0));
    return nanos;
  }

  /** A request that must be cut is cut between blocks. */
  private static int pieceAt(long offsetBytes, long endBytes) {
    long left = endBytes - offsetBytes;
    return (int) (left <= PIECE_BYTES ? left : PIECE_BYTES - offsetBytes % PIECE_BYTES);
  }

  private void write(long offsetBytes, int length) throws IOException {
    content.seeded(writes++).fill(offsetBytes, buffer, 0, length);
    long started = System.nanoTime();
    disk.write(offsetBytes, buffer, length);
    nanos += System.nanoTime() - started;
  }

  private void read(long offsetBytes, int length) throws IOException {
    long started = System.nanoTime();
    disk.read(offsetBytes, buffer, length);
    nanos += System.nanoTime() - started;
    checksum.update(buffer, 0, length);
  }
}
