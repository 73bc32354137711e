package io.sealgate.engine.tree;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The leaves of a run of blocks, and which blocks have none. The blocks lie directly before the
 * sealed page in its blob, so the page's place is theirs too. Blocks count from the run's start.
 */
public final class LeafPage implements Page {
  static final byte KIND = 1;

  private static final int RANGE_BYTES = Integer.BYTES + Character.BYTES;

  /** Ascending. */
  private final int[] blocksWithLeaf;

  private final byte[] leaves;

  private LeafPage(int[] blocksWithLeaf, byte[] leaves) {
    this.blocksWithLeaf = blocksWithLeaf;
    this.leaves = leaves;
  }

  static LeafPage read(ByteBuffer source, int leafBytes) {
    int[] blocks = new int[source.remaining() / leafBytes];
    int count = 0;
    long next = 0;
    for (int ranges = source.getChar(); ranges > 0; ranges--) {
      int first = source.getInt();
      int length = source.getChar();
      if (first < next || length > blocks.length - count || first > Integer.MAX_VALUE - length) {
        throw new IllegalArgumentException("the page's ranges are out of order or too long");
      }
      for (int i = 0; i < length; i++) {
        blocks[count++] = first + i;
      }
      next = (long) first + length;
    }
    byte[] leaves = new byte[count * leafBytes];
    source.get(leaves);
    return new LeafPage(Arrays.copyOf(blocks, count), leaves);
  }

  /** Null if the block was sealed so as to prove itself. */
  public byte @Nullable [] leaf(int block) {
    int position = Arrays.binarySearch(blocksWithLeaf, block);
    if (position < 0) {
      return null;
    }
    int leafBytes = leaves.length / blocksWithLeaf.length;
    return Arrays.copyOfRange(leaves, position * leafBytes, (position + 1) * leafBytes);
  }

  @Override
  public byte[] encode() {
    int count = blocksWithLeaf.length;
    ByteBuffer target =
        ByteBuffer.allocate(1 + Character.BYTES + count * RANGE_BYTES + leaves.length);
    target.put(KIND).putChar((char) 0);
    int ranges = 0;
    int start = 0;
    while (start < count) {
      int end = start + 1;
      while (end < count && blocksWithLeaf[end] == blocksWithLeaf[end - 1] + 1) {
        end++;
      }
      target.putInt(blocksWithLeaf[start]).putChar((char) (end - start));
      ranges++;
      start = end;
    }
    target.putChar(1, (char) ranges).put(leaves);
    return Arrays.copyOf(target.array(), target.position());
  }

  /** Gathers a run's leaves, block by block. */
  public static final class Builder {
    /** A run ends by its leaves, not its blocks, so that blocks with no leaf cost nothing. */
    private static final int FULL_LEAVES = 256;

    private final ByteArrayOutputStream leaves = new ByteArrayOutputStream();
    private int[] blocksWithLeaf = new int[16];
    private int leafCount;
    private int blockCount;

    public void add(byte @Nullable [] leaf) {
      if (leaf != null) {
        if (leafCount == blocksWithLeaf.length) {
          blocksWithLeaf = Arrays.copyOf(blocksWithLeaf, 2 * leafCount);
        }
        blocksWithLeaf[leafCount++] = blockCount;
        leaves.writeBytes(leaf);
      }
      blockCount++;
    }

    public boolean isFull() {
      return leafCount >= FULL_LEAVES;
    }

    public LeafPage build() {
      return new LeafPage(Arrays.copyOf(blocksWithLeaf, leafCount), leaves.toByteArray());
    }
  }
}
