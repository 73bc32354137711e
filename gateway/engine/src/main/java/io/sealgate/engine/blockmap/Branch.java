package io.sealgate.engine.blockmap;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A page of links to up to 128 others. Where there is no link, every block is a hole. */
final class Branch implements MapPage {
  static final int KIND = 5;
  private static final int MEMORY_PER_LINK = 280;

  private final @Nullable Link[] links;

  Branch(@Nullable Link[] links) {
    this.links = links;
  }

  static Branch inheriting(PageRef ancestor) {
    @Nullable Link[] links = new Link[Levels.SLOTS];
    Arrays.fill(links, Link.inherited(ancestor));
    return new Branch(links);
  }

  static Branch read(Decoder in) {
    @Nullable Link[] links = new Link[Levels.SLOTS];
    in.bits(Levels.SLOTS).stream().forEach(slot -> links[slot] = in.link());
    return new Branch(links);
  }

  @Nullable Link link(int slot) {
    return links[slot];
  }

  boolean isEmpty() {
    return linked().isEmpty();
  }

  Summary summary() {
    Summary total = Link.summaryOf(links[0]);
    for (int slot = 1; slot < Levels.SLOTS; slot++) {
      total = total.then(Link.summaryOf(links[slot]));
    }
    return total;
  }

  private BitSet linked() {
    BitSet linked = new BitSet();
    for (int slot = 0; slot < Levels.SLOTS; slot++) {
      linked.set(slot, links[slot] != null);
    }
    return linked;
  }

  @Override
  public byte[] encode() {
    Encoder out = new Encoder().number(KIND).bits(linked(), Levels.SLOTS);
    for (Link link : links) {
      if (link != null) {
        out.link(link);
      }
    }
    return out.toBytes();
  }

  @Override
  public int memoryBytes() {
    return 1024 + MEMORY_PER_LINK * linked().cardinality();
  }
}
