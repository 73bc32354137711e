package io.sealgate.engine.blockmap;

import io.sealgate.engine.seal.BlockSize;
import java.util.List;

/**
 * Where a block stands in the tree. Each block size has a zone of addresses to itself, so one tree,
 * journal and root serve a volume that is changing from one size to another.
 */
public final class Addresses {
  private static final int ZONE_BITS = 40;
  private static final List<BlockSize> ZONES =
      List.of(BlockSize.KIB_4, BlockSize.KIB_16, BlockSize.KIB_64);

  /** Lies past every block of every zone. */
  static final long ALL_BYTES = (long) BlockSize.MAX_BYTES << ZONE_BITS;

  private Addresses() {}

  public static long first(BlockSize size) {
    return (long) ZONES.indexOf(size) << ZONE_BITS;
  }

  public static long end(BlockSize size) {
    return first(size) + (1L << ZONE_BITS);
  }

  /** The block that holds a byte. */
  public static long of(BlockSize size, long offsetBytes) {
    return first(size) + offsetBytes / size.bytes();
  }

  /** The first block that starts at or after a byte, or the zone's end. */
  public static long after(BlockSize size, long offsetBytes) {
    return Math.min(end(size), first(size) + Math.ceilDiv(offsetBytes, size.bytes()));
  }

  public static BlockSize sizeAt(long address) {
    return ZONES.get((int) (address >>> ZONE_BITS));
  }

  public static long offsetBytes(long address) {
    return (address & ((1L << ZONE_BITS) - 1)) * sizeAt(address).bytes();
  }
}
