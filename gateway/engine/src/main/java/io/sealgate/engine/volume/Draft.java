package io.sealgate.engine.volume;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnreadableException;
import io.sealgate.engine.blockmap.Addresses;
import io.sealgate.engine.blockmap.Changes;
import io.sealgate.engine.cipher.Scratch;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSize;
import java.io.IOException;
import java.util.Arrays;

/**
 * Turns one request's bytes into whole blocks and trims. For a thread that has them locked.
 *
 * <p>A last block that reaches past the volume's end has zeros there, so covering the rest of it
 * counts as covering it all.
 */
final class Draft {
  private final Layout layout;
  private final long sizeBytes;
  private final VolumeReader reader;
  private final Sealing sealing;
  private final KeptBlocks kept;
  private final KeptBlocks.Use use;
  private final boolean writeBack;
  private final Changes<PendingBlock> changes = new Changes<>();

  Draft(
      Layout layout,
      long sizeBytes,
      VolumeReader reader,
      Sealing sealing,
      KeptBlocks kept,
      KeptBlocks.Use use,
      boolean writeBack) {
    this.layout = layout;
    this.sizeBytes = sizeBytes;
    this.reader = reader;
    this.sealing = sealing;
    this.kept = kept;
    this.use = use;
    this.writeBack = writeBack;
  }

  Layout layout() {
    return layout;
  }

  long sizeBytes() {
    return sizeBytes;
  }

  Changes<PendingBlock> changes() {
    return changes;
  }

  /** Sees every earlier request's changes, but not this draft's own. */
  void read(long offsetBytes, byte[] into, int length) throws IOException {
    reader.read(new Destination(offsetBytes, into, 0, length), true, use);
  }

  void write(long offsetBytes, byte[] from, int at, int length) throws IOException {
    BlockSize size = layout.size();
    for (int done = 0; done < length; ) {
      long position = offsetBytes + done;
      if (layout.isMixed() && (done == 0 || position % Layout.CHUNK_BYTES == 0)) {
        size = sizeToWrite(Layout.chunkStart(position));
      }
      int inBlock = (int) (position % size.bytes());
      int piece = Math.min(length - done, size.bytes() - inBlock);
      if (piece == size.bytes()) {
        put(Addresses.of(size, position), from, at + done);
      } else {
        try (Scratch block = Scratch.borrow(size.bytes())) {
          if (inBlock > 0 || position + piece < sizeBytes) {
            readAround(position, piece, size, block.bytes());
          }
          System.arraycopy(from, at + done, block.bytes(), inBlock, piece);
          put(Addresses.of(size, position), block.bytes(), 0);
        }
      }
      done += piece;
    }
  }

  private BlockSize sizeToWrite(long chunkStart) throws IOException {
    for (BlockSize size : layout.sizes()) {
      if (size.bytes() < layout.size().bytes() && reader.mayHold(size, chunkStart)) {
        return size;
      }
    }
    return layout.size();
  }

  void trim(long offsetBytes, long lengthBytes) throws IOException {
    int unit = layout.unitBytes();
    long endBytes = offsetBytes + lengthBytes;
    if (endBytes == sizeBytes) {
      endBytes = Math.ceilDiv(endBytes, unit) * unit;
    }
    long wholeFrom = Math.min(endBytes, Math.ceilDiv(offsetBytes, unit) * unit);
    long wholeTo = Math.max(wholeFrom, endBytes / unit * unit);
    if (wholeFrom < wholeTo) {
      clear(wholeFrom, wholeTo);
    }
    zeroPart(offsetBytes, (int) (wholeFrom - offsetBytes));
    zeroPart(wholeTo, (int) (endBytes - wholeTo));
  }

  /** Drops the blocks of every size from a range that splits none. */
  void clear(long fromBytes, long toBytes) {
    for (BlockSize size : layout.sizes()) {
      changes.trim(Addresses.of(size, fromBytes), Addresses.of(size, toBytes));
    }
    kept.forget(0, fromBytes, toBytes);
  }

  private void zeroPart(long offsetBytes, int length) throws IOException {
    if (length == 0) {
      return;
    }
    if (layout.isMixed()) {
      // Freeing a small block could uncover a larger, older one.
      int inVolume = (int) Math.min(length, sizeBytes - offsetBytes);
      if (!isSurelyHole(offsetBytes, offsetBytes + inVolume)) {
        write(offsetBytes, new byte[inVolume], 0, inVolume);
      }
      return;
    }
    int blockBytes = layout.size().bytes();
    int inBlock = (int) (offsetBytes % blockBytes);
    try (Scratch block = Scratch.borrow(blockBytes)) {
      readAround(offsetBytes, length, layout.size(), block.bytes());
      Arrays.fill(block.bytes(), inBlock, inBlock + length, (byte) 0);
      // A block that has been trimmed piece by piece is freed with its last piece.
      if (Arrays.equals(block.bytes(), 0, blockBytes, new byte[blockBytes], 0, blockBytes)) {
        clear(offsetBytes - inBlock, offsetBytes - inBlock + blockBytes);
      } else {
        put(Addresses.of(layout.size(), offsetBytes), block.bytes(), 0);
      }
    }
  }

  private boolean isSurelyHole(long fromBytes, long toBytes) throws IOException {
    try {
      return reader.skipHoles(fromBytes, toBytes, true) == toBytes;
    } catch (IntegrityException | UnreadableException e) {
      return false;
    }
  }

  private void readAround(long offsetBytes, int length, BlockSize size, byte[] block)
      throws IOException {
    try {
      long start = offsetBytes / size.bytes() * size.bytes();
      read(start, block, (int) Math.min(size.bytes(), sizeBytes - start));
    } catch (IntegrityException e) {
      throw new IntegrityException(String.valueOf(e.getMessage()), offsetBytes, length);
    }
  }

  void put(long address, byte[] from, int at) {
    long offsetBytes = Addresses.offsetBytes(address);
    int blockBytes = Addresses.sizeAt(address).bytes();
    if (writeBack) {
      kept.forget(0, offsetBytes, offsetBytes + blockBytes);
      PendingBlock plain = PendingBlock.Plain.ifKept(address, from, at, sealing, use);
      if (plain != null) {
        changes.put(address, plain);
        return;
      }
    }
    SealedBlock block = sealing.seal(address, from, at);
    use.offer(offsetBytes, block.version(), from, at, blockBytes);
    changes.put(address, new PendingBlock.Sealed(block));
  }
}
