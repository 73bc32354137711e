package io.sealgate.engine.blockmap;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blob.Extent;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.HashLabel;
import io.sealgate.engine.tree.PageHash;
import java.nio.ByteBuffer;

/** Names a sealed page: where it lies, what opens it, and the hash that it must have. */
public record PageRef(int level, Epoch epoch, Extent extent, PageHash hash) {
  public static final int DELTA_BYTES = Epoch.BYTES + Extent.BYTES + PageHash.BYTES;

  /**
   * Several times the delta of the fullest phase. A page's length is allocated before it is
   * verified.
   */
  private static final int MAX_DELTA_BYTES = 8 << 20;

  /** Likewise, for a leaf or a branch in which no two entries share an epoch or a blob. */
  private static final int MAX_PAGE_BYTES = 128 << 10;

  public PageRef {
    if (level < Levels.LEAF
        || level > Levels.DELTA
        || !extent.isPossible(level == Levels.DELTA ? MAX_DELTA_BYTES : MAX_PAGE_BYTES)) {
      throw new IllegalArgumentException("impossible page: level " + level + " at " + extent);
    }
  }

  public static PageRef of(int level, Epoch epoch, Extent extent, byte[] sealed) {
    return new PageRef(level, epoch, extent, hash(level, sealed));
  }

  /** Reads the fixed-width form in which a root names its delta. */
  public static PageRef readDelta(ByteBuffer source) {
    return new PageRef(
        Levels.DELTA, Epoch.read(source), Extent.read(source), PageHash.read(source));
  }

  public void writeDelta(ByteBuffer target) {
    epoch.write(target);
    extent.write(target);
    target.put(hash.toBytes());
  }

  /** A failure of all that lies under the page, of which {@code block} is any one. */
  IntegrityException failure(String cause, long block) {
    return new IntegrityException(cause, offsetBytes(block), spanBytes(block));
  }

  long offsetBytes(long block) {
    return level < Levels.TOP ? Addresses.offsetBytes(Levels.start(level, block)) : 0;
  }

  long spanBytes(long block) {
    return level < Levels.TOP
        ? Levels.span(level) * Addresses.sizeAt(block).bytes()
        : Addresses.ALL_BYTES;
  }

  boolean matches(byte[] sealed) {
    return hash.equals(hash(level, sealed));
  }

  private static PageHash hash(int level, byte[] sealed) {
    return PageHash.of(level == Levels.DELTA ? HashLabel.ROOT : HashLabel.NODE, sealed);
  }
}
