package io.sealgate.engine.volume;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blockmap.Changes;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** An attached volume: turns a host's byte ranges into whole blocks, and those into phases. */
public final class BlockVolume implements BlockDevice, AutoCloseable {
  /** Fills in a change while its blocks are locked, and returns whether to make it. */
  private interface Draft {
    boolean fill(Changes<byte[]> changes) throws IOException;
  }

  private final int blockBytes;
  private final boolean writeBack;
  private final AtomicLong sizeBytes;
  private final VolumeReader reader;
  private final Phases phases;
  private final Journal journal;
  private final TreeWriter treeWriter;
  private final Upkeep upkeep;
  private final RangeLocks locks = new RangeLocks();

  BlockVolume(
      VolumeEngine.Attachment attachment,
      AtomicLong sizeBytes,
      VolumeReader reader,
      Phases phases,
      Journal journal,
      TreeWriter treeWriter,
      Upkeep upkeep) {
    this.blockBytes = attachment.policy().blockSize().bytes();
    this.writeBack = attachment.writeBack();
    this.sizeBytes = sizeBytes;
    this.reader = reader;
    this.phases = phases;
    this.journal = journal;
    this.treeWriter = treeWriter;
    this.upkeep = upkeep;
  }

  @Override
  public long sizeBytes() {
    return sizeBytes.get();
  }

  /** A size below the present one is stale news, and ignored. */
  public void growTo(long newSizeBytes) {
    sizeBytes.accumulateAndGet(newSizeBytes, Math::max);
  }

  @Override
  public int blockBytes() {
    return blockBytes;
  }

  @Override
  public boolean cachesWrites() {
    return writeBack;
  }

  @Override
  public void read(long offsetBytes, byte[] into, int at, int length) throws IOException {
    checkTransfer(offsetBytes, length);
    if (length == 0) {
      return;
    }
    // On a write-through volume, what is not recorded is not acknowledged either, and may yet fail.
    if (offsetBytes % blockBytes == 0 && length % blockBytes == 0) {
      readBlocks(offsetBytes, length, writeBack, into, at);
    } else {
      byte[] blocks = blocksAround(offsetBytes, length, writeBack);
      System.arraycopy(blocks, (int) (offsetBytes % blockBytes), into, at, length);
    }
  }

  @Override
  public void write(long offsetBytes, byte[] from, int at, int length) throws IOException {
    checkTransfer(offsetBytes, length);
    change(
        offsetBytes,
        length,
        changes -> {
          for (int done = 0; done < length; ) {
            long position = offsetBytes + done;
            int inBlock = (int) (position % blockBytes);
            int piece = Math.min(length - done, blockBytes - inBlock);
            byte[] block;
            if (piece == blockBytes) {
              block = Arrays.copyOfRange(from, at + done, at + done + piece);
            } else {
              block = blocksAround(position, piece, true);
              System.arraycopy(from, at + done, block, inBlock, piece);
            }
            changes.put(position / blockBytes, block);
            done += piece;
          }
          return true;
        });
  }

  @Override
  public boolean update(long offsetBytes, int length, Edit edit) throws IOException {
    checkTransfer(offsetBytes, length);
    if (length == 0) {
      return edit.apply(new byte[0]);
    }
    return change(
        offsetBytes,
        length,
        changes -> {
          byte[] blocks = blocksAround(offsetBytes, length, true);
          int start = (int) (offsetBytes % blockBytes);
          byte[] content = Arrays.copyOfRange(blocks, start, start + length);
          if (!edit.apply(content)) {
            return false;
          }
          System.arraycopy(content, 0, blocks, start, length);
          for (int at = 0; at < blocks.length; at += blockBytes) {
            changes.put(
                (offsetBytes + at) / blockBytes, Arrays.copyOfRange(blocks, at, at + blockBytes));
          }
          return true;
        });
  }

  @Override
  public void trim(long offsetBytes, long lengthBytes) throws IOException {
    checkRange(offsetBytes, lengthBytes);
    long endBytes = offsetBytes + lengthBytes;
    long wholeFrom = Math.min(endBytes, Math.ceilDiv(offsetBytes, blockBytes) * blockBytes);
    long wholeTo = Math.max(wholeFrom, endBytes / blockBytes * blockBytes);
    change(
        offsetBytes,
        lengthBytes,
        changes -> {
          if (wholeFrom < wholeTo) {
            changes.trim(wholeFrom / blockBytes, wholeTo / blockBytes);
          }
          zeroPart(offsetBytes, (int) (wholeFrom - offsetBytes), changes);
          zeroPart(wholeTo, (int) (endBytes - wholeTo), changes);
          return true;
        });
  }

  /** A block that has been trimmed piece by piece is freed with its last piece. */
  private void zeroPart(long offsetBytes, int length, Changes<byte[]> changes) throws IOException {
    if (length > 0) {
      byte[] block = blocksAround(offsetBytes, length, true);
      int start = (int) (offsetBytes % blockBytes);
      Arrays.fill(block, start, start + length, (byte) 0);
      long index = offsetBytes / blockBytes;
      if (Arrays.equals(block, new byte[blockBytes])) {
        changes.trim(index, index + 1);
      } else {
        changes.put(index, block);
      }
    }
  }

  @Override
  public void flush() throws IOException {
    journal.checkAttached();
    if (writeBack) {
      phases.flush();
    }
  }

  @Override
  public Allocation allocationAt(long offsetBytes) throws IOException {
    checkRange(offsetBytes, 1);
    Allocation run =
        reader.allocation(offsetBytes / blockBytes, sizeBytes() / blockBytes, writeBack);
    return new Allocation(run.mapped(), run.lengthBytes() - offsetBytes % blockBytes);
  }

  /** Flushes, and brings the operator's figures up to date. */
  public void settle() throws IOException {
    flush();
    treeWriter.foldIf(journal::hasChanges);
  }

  /** Whether no background work is left. */
  public boolean isTidy() {
    return !phases.hasWaited(Duration.ZERO) && upkeep.isTidy();
  }

  /** True after {@link #close()}, a lost lease, or a fault that leaves memory in doubt. */
  public boolean isDetached() {
    return journal.isDetached();
  }

  /** Stops at once: flushes nothing, and does not block. */
  @Override
  public void close() {
    journal.detach();
    upkeep.wake();
  }

  void startBackgroundWork() {
    upkeep.start();
    if (writeBack) {
      FlushTimer.start(phases, journal);
    }
  }

  Upkeep upkeep() {
    return upkeep;
  }

  private boolean change(long offsetBytes, long lengthBytes, Draft draft) throws IOException {
    if (lengthBytes == 0) {
      return true;
    }
    long discardsBefore = phases.discards();
    Phases.Phase phase = null;
    RangeLocks.Held range =
        locks.take(offsetBytes / blockBytes, Math.ceilDiv(offsetBytes + lengthBytes, blockBytes));
    try (range) {
      Changes<byte[]> changes = new Changes<>();
      if (draft.fill(changes)) {
        phase = phases.add(changes, discardsBefore);
      }
    }
    if (!writeBack && phase != null) {
      phases.await(phase);
    } else if (!writeBack) {
      // The verdict may rest on writes that are not durable yet.
      phases.flush();
      phases.checkNoDiscardSince(discardsBefore);
    }
    return phase != null;
  }

  private byte[] blocksAround(long offsetBytes, int length, boolean unrecorded) throws IOException {
    byte[] blocks =
        new byte[Math.ceilDiv((int) (offsetBytes % blockBytes) + length, blockBytes) * blockBytes];
    readBlocks(offsetBytes, length, unrecorded, blocks, 0);
    return blocks;
  }

  private void readBlocks(long offsetBytes, int length, boolean unrecorded, byte[] into, int at)
      throws IOException {
    long endBytes = offsetBytes + length;
    try {
      reader.read(
          offsetBytes / blockBytes, Math.ceilDiv(endBytes, blockBytes), unrecorded, into, at);
    } catch (IntegrityException e) {
      throw DamageCheck.within(e, offsetBytes, endBytes);
    }
  }

  private void checkTransfer(long offsetBytes, int length) throws DetachedException {
    if (length > MAX_TRANSFER_BYTES) {
      throw new IllegalArgumentException(length + " bytes are more than one call may move");
    }
    checkRange(offsetBytes, length);
  }

  private void checkRange(long offsetBytes, long lengthBytes) throws DetachedException {
    journal.checkAttached();
    Objects.checkFromIndexSize(offsetBytes, lengthBytes, sizeBytes());
  }
}
