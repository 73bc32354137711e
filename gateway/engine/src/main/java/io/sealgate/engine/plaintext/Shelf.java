package io.sealgate.engine.plaintext;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One volume's blocks, in slabs that it shares with other volumes. Not thread-safe.
 *
 * <p>Invariant: no two blocks overlap, whatever their sizes.
 */
final class Shelf {
  private static final Comparator<KeptBlock> BY_LAST_USE =
      Comparator.<KeptBlock>comparingLong(block -> block.lastUse.request())
          .thenComparing(block -> block.place);

  private final Slabs slabs;
  private final SequencedSet<KeptBlock> evictionOrder;
  private final ExposureMeter meter;
  private final TreeMap<Place, KeptBlock> byPlace = new TreeMap<>();

  /**
   * Not the eviction order: a written block is offered when its phase is recorded, which is late.
   */
  private final TreeSet<KeptBlock> byLastUse = new TreeSet<>(BY_LAST_USE);

  private boolean expiring;

  /** Takes the blocks of all volumes in {@code evictionOrder}, the least recently used first. */
  Shelf(Slabs slabs, SequencedSet<KeptBlock> evictionOrder, ExposureMeter meter) {
    this.slabs = slabs;
    this.evictionOrder = evictionOrder;
    this.meter = meter;
  }

  /** Wipes every block, and says whether {@link #expire} is to apply to those that come. */
  void reset(boolean expiring) {
    List.copyOf(byPlace.values()).forEach(this::wipe);
    this.expiring = expiring;
  }

  @Nullable KeptBlock find(Place place, BlockVersion version) {
    KeptBlock block = byPlace.get(place);
    return block != null && block.version.equals(version) ? block : null;
  }

  void copy(KeptBlock block, byte[] into, int at) {
    slabs.copy(block.pages, block.length, into, at);
  }

  /** Nothing may overlap the new block. Evicts blocks of any volume to make room. */
  void add(
      Place place,
      BlockVersion version,
      byte[] plain,
      int at,
      int length,
      boolean written,
      Stamp use) {
    while (!slabs.findRoom(length)) {
      if (!slabs.couldEverHold(length)) {
        return;
      }
      KeptBlock eldest = evictionOrder.getFirst();
      eldest.shelf.wipe(eldest);
    }
    int[] pages = slabs.store(plain, at, length);
    KeptBlock block = new KeptBlock(this, place, version, length, pages, written, use);
    byPlace.put(place, block);
    evictionOrder.add(block);
    if (expiring) {
      byLastUse.add(block);
    }
    meter.change(length, written);
  }

  void renew(KeptBlock block, Stamp use) {
    evictionOrder.addLast(block);
    if (expiring) {
      byLastUse.remove(block);
    }
    block.lastUse = use;
    if (expiring) {
      byLastUse.add(block);
    }
  }

  void wipe(KeptBlock block) {
    slabs.wipe(block.pages);
    byPlace.remove(block.place);
    evictionOrder.remove(block);
    byLastUse.remove(block);
    meter.change(-block.length, block.written);
  }

  /** Wipes from the block that was used longest ago, until one is not {@code tooOld}. */
  void expire(Predicate<Stamp> tooOld) {
    while (!byLastUse.isEmpty() && tooOld.test(byLastUse.first().lastUse)) {
      wipe(byLastUse.first());
    }
  }

  List<KeptBlock> overlapping(long file, long fromBytes, long toBytes) {
    List<KeptBlock> found = new ArrayList<>();
    Map.Entry<Place, KeptBlock> next =
        fromBytes < toBytes ? byPlace.lowerEntry(new Place(file, toBytes)) : null;
    while (next != null && next.getKey().file() == file && next.getValue().endBytes() > fromBytes) {
      found.add(next.getValue());
      next = byPlace.lowerEntry(next.getKey());
    }
    return found;
  }
}
