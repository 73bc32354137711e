package io.sealgate.engine.volume;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blockmap.Addresses;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSize;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** Reads a volume through its layers: phases, journal and tree. Thread-safe. */
final class VolumeReader {
  /** Bounds the work of one question about allocation. */
  private static final int ALLOCATION_WINDOW_BLOCKS = 4096;

  private final Supplier<Layout> layout;
  private final Phases phases;
  private final RecordedMap map;
  private final BlockOpener opener;
  private final DamageCheck check;

  VolumeReader(
      Supplier<Layout> layout,
      Phases phases,
      RecordedMap map,
      BlockOpener opener,
      DamageCheck check) {
    this.layout = layout;
    this.phases = phases;
    this.map = map;
    this.opener = opener;
    this.check = check;
  }

  /** With {@code unrecorded}, reads as the phases have it. Reports damage. */
  void read(Destination into, boolean unrecorded, KeptBlocks.Use use) throws IOException {
    try {
      check.run(() -> {
        try (RangeView view = view(into.fromBytes(), into.toBytes(), unrecorded)) {
          fill(view, into, use);
          return into;
        }
      });
    } catch (IntegrityException e) {
      throw DamageCheck.within(e, into.fromBytes(), into.toBytes());
    }
  }

  /** One attempt, for a {@link DamageCheck} to judge. */
  RangeView view(long fromBytes, long toBytes, boolean unrecorded) throws IOException {
    while (true) {
      Layout before = layout.get();
      RangeView view =
          RangeView.of(before.sizes(), fromBytes, toBytes, unrecorded ? phases : null, map);
      if (isStill(before)) {
        return view;
      }
      view.close();
    }
  }

  /** One attempt, for a {@link DamageCheck} to judge. */
  void fill(RangeView view, Destination into, KeptBlocks.Use use) throws IOException {
    for (long hole = view.nextHole(into.fromBytes()); hole < into.toBytes(); ) {
      long end = view.nextMapped(hole);
      into.zero(hole, end);
      hole = view.nextHole(end);
    }
    for (RangeView.Zone zone : view.zones()) {
      for (long block = zone.pending().from(); block < zone.pending().to(); block++) {
        PendingBlock pending = zone.pending().get(block);
        if (pending != null) {
          into.take(
              block,
              (bytes, at) -> {
                pending.read(use, bytes, at);
                return true;
              });
        }
      }
      opener.open(zone.stored(), use, into);
    }
  }

  /** Whether a chunk has a block of that size, written or recorded. Damage may hide one. */
  boolean mayHold(BlockSize size, long chunkStart) throws IOException {
    long chunkEnd = chunkStart + Layout.CHUNK_BYTES;
    try {
      return check.runPastUnreadable(() -> {
        try (RangeView view = RangeView.of(List.of(size), chunkStart, chunkEnd, phases, map)) {
          return view.nextMapped(chunkStart) < chunkEnd;
        }
      });
    } catch (IntegrityException e) {
      return true;
    }
  }

  /** The run of stored bytes or of holes that starts at {@code fromBytes}. */
  BlockDevice.Allocation allocation(long fromBytes, long limitBytes, boolean unrecorded)
      throws IOException {
    int blockBytes = layout.get().sizes().getFirst().bytes();
    long toBytes =
        Math.min(limitBytes, (fromBytes / blockBytes + ALLOCATION_WINDOW_BLOCKS) * blockBytes);
    try {
      long holesEnd = skipHoles(fromBytes, limitBytes, unrecorded);
      if (holesEnd > fromBytes) {
        return new BlockDevice.Allocation(false, holesEnd - fromBytes);
      }
      try (RangeView view = view(fromBytes, toBytes, unrecorded)) {
        boolean mapped = view.nextMapped(fromBytes) == fromBytes;
        long end = mapped ? view.nextHole(fromBytes) : view.nextMapped(fromBytes);
        return new BlockDevice.Allocation(mapped, Math.min(end, toBytes) - fromBytes);
      }
    } catch (IntegrityException e) {
      // A host would take a hole for zeros, and not read it.
      return new BlockDevice.Allocation(true, toBytes - fromBytes);
    }
  }

  /** All from {@code fromBytes} up to the result are holes, and more may be. */
  long skipHoles(long fromBytes, long limitBytes, boolean unrecorded) throws IOException {
    while (true) {
      Layout before = layout.get();
      long end = limitBytes;
      for (BlockSize former : before.formerSizes()) {
        end = skipHoles(former, fromBytes, end, unrecorded);
      }
      // Last, since this is where the blocks go that leave the others meanwhile.
      end = skipHoles(before.size(), fromBytes, end, unrecorded);
      if (isStill(before)) {
        return end;
      }
    }
  }

  private long skipHoles(BlockSize size, long fromBytes, long limitBytes, boolean unrecorded)
      throws IOException {
    long from = Addresses.of(size, fromBytes);
    long to = Addresses.after(size, limitBytes);
    long next = map.skipHoles(from, unrecorded ? phases.nextWritten(from, to) : to);
    return Math.clamp(Addresses.offsetBytes(next), fromBytes, limitBytes);
  }

  /** By identity: a layout that came back meanwhile may have had blocks moved out and in again. */
  @SuppressWarnings("ReferenceEquality")
  private boolean isStill(Layout before) {
    return layout.get() == before;
  }
}
