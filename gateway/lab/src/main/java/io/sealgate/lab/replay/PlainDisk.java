package io.sealgate.lab.replay;

import io.sealgate.lab.replay.Footprint.Span;
import io.sealgate.lab.trace.Request;
import java.io.IOException;
import java.util.Arrays;

/** The base: one file, read and written in place, with no sealing and no tree. */
final class PlainDisk implements Disk {
  private final ScratchFile file;
  private final Footprint footprint;
  private final int blockBytes;
  private final byte[] zeros;

  /** The other blocks read as zeros, whatever the file holds. */
  private final boolean[] mapped;

  PlainDisk(ScratchFile file, Footprint footprint) throws IOException {
    this.file = file;
    this.footprint = footprint;
    this.blockBytes = footprint.blockBytes();
    this.zeros = new byte[blockBytes];
    this.mapped = new boolean[footprint.blocks()];
    file.write(footprint.bytes() - 1, zeros, 0, 1);
  }

  @Override
  public void read(long offsetBytes, byte[] into, int length) throws IOException {
    long start = footprint.packedOffset(offsetBytes);
    file.read(start, into, 0, length);
    for (int done = 0; done < length; ) {
      int end = (int) Math.min(length, nextBoundary(start + done) - start);
      if (!mapped[blockAt(start + done)]) {
        Arrays.fill(into, done, end, (byte) 0);
      }
      done = end;
    }
  }

  @Override
  public void write(long offsetBytes, byte[] from, int length) throws IOException {
    long start = footprint.packedOffset(offsetBytes);
    mapBlockAcross(start);
    mapBlockAcross(start + length);
    file.write(start, from, 0, length);
    Arrays.fill(mapped, blockAt(start), blockAt(start + length - 1) + 1, true);
  }

  @Override
  public void trim(Request request) throws IOException {
    Span whole = footprint.within(request);
    Arrays.fill(mapped, whole.from(), whole.to(), false);
    long start = footprint.packedOffset(request.offsetBytes());
    long end = footprint.packedOffset(request.endBytes());
    long headEnd = Math.min(end, Math.ceilDiv(start, blockBytes) * blockBytes);
    long tailStart = Math.max(headEnd, end - end % blockBytes);
    file.write(start, zeros, 0, (int) (headEnd - start));
    file.write(tailStart, zeros, 0, (int) (end - tailStart));
  }

  @Override
  public void flush() {}

  /** Clears a block that is to be written in part, unless it holds data. */
  private void mapBlockAcross(long position) throws IOException {
    if (position % blockBytes != 0 && !mapped[blockAt(position)]) {
      file.write(position - position % blockBytes, zeros, 0, blockBytes);
      mapped[blockAt(position)] = true;
    }
  }

  private int blockAt(long position) {
    return (int) (position / blockBytes);
  }

  private long nextBoundary(long position) {
    return position - position % blockBytes + blockBytes;
  }
}
