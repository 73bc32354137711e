package io.sealgate.engine.volume;

import io.sealgate.engine.blockmap.Addresses;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.Window;
import io.sealgate.engine.seal.BlockSize;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that make up a range at one moment, found in the phases, the journal and the tree.
 * Each layer is asked about all block sizes at once, or a move between two could be seen by half.
 */
final class RangeView implements AutoCloseable {
  private static final int CELL_BYTES = BlockSize.MIN_BYTES;

  /** The range's blocks of one size. None is in both windows. */
  record Zone(Window<PendingBlock> pending, Window<StoredBlock> stored) {}

  private final long firstCell;
  private final int cells;
  private final List<Window<PendingBlock>> pending = new ArrayList<>();
  private final List<Zone> zones = new ArrayList<>();
  private final BitSet mapped = new BitSet();

  private RangeView(long fromBytes, long toBytes) {
    this.firstCell = fromBytes / CELL_BYTES;
    this.cells = (int) (Math.ceilDiv(toBytes, CELL_BYTES) - firstCell);
  }

  /**
   * Leaves out blocks that smaller ones cover, so that damage to them does not matter.
   *
   * @param phases null to see only what is recorded
   */
  static RangeView of(
      List<BlockSize> sizes, long fromBytes, long toBytes, @Nullable Phases phases, RecordedMap map)
      throws IOException {
    RangeView view = new RangeView(fromBytes, toBytes);
    for (BlockSize size : sizes) {
      view.pending.add(new Window<>(Addresses.of(size, fromBytes), Addresses.after(size, toBytes)));
    }
    if (phases != null) {
      phases.settleAndHold(view.pending);
    }
    try {
      view.settle(map);
      return view;
    } catch (IOException | RuntimeException e) {
      view.close();
      throw e;
    }
  }

  private void settle(RecordedMap map) throws IOException {
    List<Window<StoredBlock>> stored = new ArrayList<>();
    pending.forEach(window -> stored.add(window.below()));
    RecordedMap.Beneath tree = map.settleJournal(stored);
    for (int i = 0; i < stored.size(); i++) {
      Zone zone = new Zone(pending.get(i), stored.get(i));
      if (!mapped.isEmpty()) {
        hideCovered(zone.stored());
      }
      tree.settle(zone.stored());
      for (long block = zone.stored().from(); block < zone.stored().to(); block++) {
        if (zone.pending().get(block) != null || zone.stored().get(block) != null) {
          mapped.set(firstCellOf(block), endCellOf(block));
        }
      }
      zones.addFirst(zone);
    }
  }

  private void hideCovered(Window<StoredBlock> window) {
    for (long block = window.from(); block < window.to(); block++) {
      if (mapped.nextClearBit(firstCellOf(block)) >= endCellOf(block)) {
        window.forget(block, block + 1);
      }
    }
  }

  /** The largest blocks first: each zone is to be laid over those before it. */
  List<Zone> zones() {
    return zones;
  }

  /**
   * Where the next stored bytes start, from a place in the range on; or at least the range's end.
   */
  long nextMapped(long offsetBytes) {
    int next = mapped.nextSetBit(cellAt(offsetBytes));
    return Math.max(offsetBytes, (firstCell + (next < 0 ? cells : next)) * CELL_BYTES);
  }

  /** The same for holes. */
  long nextHole(long offsetBytes) {
    return Math.max(
        offsetBytes, (firstCell + mapped.nextClearBit(cellAt(offsetBytes))) * CELL_BYTES);
  }

  private int firstCellOf(long block) {
    return cellAt(Addresses.offsetBytes(block));
  }

  private int endCellOf(long block) {
    return cellAt(Addresses.offsetBytes(block) + Addresses.sizeAt(block).bytes());
  }

  private int cellAt(long offsetBytes) {
    return Math.clamp(offsetBytes / CELL_BYTES - firstCell, 0, cells);
  }

  @Override
  public void close() {
    pending.forEach(window -> window.forEach(PendingBlock::release));
  }
}
