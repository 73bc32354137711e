package io.sealgate.engine.plaintext;

import io.sealgate.engine.seal.BlockSize;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * One volume's written blocks that wait in the clear. Their bytes are in the write-back cache,
 * which may hold their only copy, so they can be sealed but not wiped. Not thread-safe.
 */
final class WaitingBlocks {
  static final class Block {
    final Place place;
    final int length;
    private final long number;
    private final Runnable seal;
    private Stamp lastUse;
    private boolean wanted = true;

    private Block(long number, Place place, int length, Runnable seal, Stamp lastUse) {
      this.number = number;
      this.place = place;
      this.length = length;
      this.seal = seal;
      this.lastUse = lastUse;
    }

    Stamp lastUse() {
      return lastUse;
    }

    /** False once it was overwritten, trimmed, or used for what should be the last time. */
    boolean isWanted() {
      return wanted;
    }
  }

  private final ExposureMeter meter;
  private final TreeMap<Place, Block> wantedByPlace = new TreeMap<>();
  private final TreeSet<Block> byLastUse =
      new TreeSet<>(
          Comparator.<Block>comparingLong(block -> block.lastUse.request())
              .thenComparingLong(block -> block.number));
  private long lastNumber;

  WaitingBlocks(ExposureMeter meter) {
    this.meter = meter;
  }

  Block add(Place place, int length, Runnable seal, Stamp use) {
    Block block = new Block(++lastNumber, place, length, seal, use);
    wantedByPlace.put(place, block);
    byLastUse.add(block);
    meter.change(length, /* written= */ true);
    return block;
  }

  void renew(Block block, Stamp use) {
    byLastUse.remove(block);
    block.lastUse = use;
    byLastUse.add(block);
  }

  void giveUp(Block block) {
    block.wanted = false;
    wantedByPlace.remove(block.place, block);
  }

  void giveUp(long file, long fromBytes, long toBytes) {
    Place earliest = new Place(file, fromBytes - BlockSize.MAX_BYTES);
    for (Block block :
        List.copyOf(wantedByPlace.subMap(earliest, new Place(file, toBytes)).values())) {
      if (block.place.offsetBytes() + block.length > fromBytes) {
        giveUp(block);
      }
    }
  }

  void remove(Block block) {
    wantedByPlace.remove(block.place, block);
    byLastUse.remove(block);
    meter.change(-block.length, /* written= */ true);
  }

  /**
   * What seals the blocks that were used longest ago, up to one that is not {@code tooOld}. Run it
   * without the memory's lock, which the cache takes while it has a block locked.
   */
  List<Runnable> seals(Predicate<Stamp> tooOld) {
    List<Runnable> seals = new ArrayList<>();
    for (Block block : byLastUse) {
      if (!tooOld.test(block.lastUse)) {
        break;
      }
      seals.add(block.seal);
    }
    return seals;
  }
}
