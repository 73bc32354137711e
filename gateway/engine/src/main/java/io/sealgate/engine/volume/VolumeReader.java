package io.sealgate.engine.volume;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.Window;
import java.io.IOException;
import java.util.Arrays;

/** Reads a volume through its layers: phases, journal and tree. Thread-safe. */
final class VolumeReader {
  /** Bounds the work of one question about allocation. */
  private static final int ALLOCATION_WINDOW_BLOCKS = 4096;

  private final int blockBytes;
  private final Phases phases;
  private final RecordedMap map;
  private final BlockOpener opener;
  private final DamageCheck check;

  VolumeReader(
      int blockBytes, Phases phases, RecordedMap map, BlockOpener opener, DamageCheck check) {
    this.blockBytes = blockBytes;
    this.phases = phases;
    this.map = map;
    this.opener = opener;
    this.check = check;
  }

  /** Reads whole blocks; with {@code unrecorded}, as the phases have them. */
  void read(long from, long to, boolean unrecorded, byte[] into, int at) throws IOException {
    Window<byte[]> pending = pending(from, to, unrecorded);
    Window<StoredBlock> stored =
        check.run(() -> {
          Window<StoredBlock> found = pending.below();
          map.settle(found);
          opener.open(found, into, at);
          return found;
        });
    for (long block = from; block < to; block++) {
      int place = at + (int) (block - from) * blockBytes;
      byte[] plain = pending.get(block);
      if (plain != null) {
        System.arraycopy(plain, 0, into, place, blockBytes);
      } else if (stored.get(block) == null) {
        Arrays.fill(into, place, place + blockBytes, (byte) 0);
      }
    }
  }

  /** The run of stored blocks or of holes that starts at {@code from}. */
  BlockDevice.Allocation allocation(long from, long limit, boolean unrecorded) throws IOException {
    long to = Math.min(limit, from + ALLOCATION_WINDOW_BLOCKS);
    try {
      long holesEnd = map.skipHoles(from, unrecorded ? phases.nextWritten(from, limit) : limit);
      return holesEnd > from ? allocation(false, holesEnd - from) : firstRun(from, to, unrecorded);
    } catch (IntegrityException e) {
      // A host would take a hole for zeros, and not read it.
      return allocation(true, to - from);
    }
  }

  private BlockDevice.Allocation firstRun(long from, long to, boolean unrecorded)
      throws IOException {
    Window<byte[]> pending = pending(from, to, unrecorded);
    Window<StoredBlock> stored = pending.below();
    map.settle(stored);
    boolean mapped = pending.get(from) != null || stored.get(from) != null;
    long end = from + 1;
    while (end < to && mapped == (pending.get(end) != null || stored.get(end) != null)) {
      end++;
    }
    return allocation(mapped, end - from);
  }

  private Window<byte[]> pending(long from, long to, boolean unrecorded) {
    Window<byte[]> pending = new Window<>(from, to);
    if (unrecorded) {
      phases.settle(pending);
    }
    return pending;
  }

  private BlockDevice.Allocation allocation(boolean mapped, long blocks) {
    return new BlockDevice.Allocation(mapped, blocks * blockBytes);
  }
}
