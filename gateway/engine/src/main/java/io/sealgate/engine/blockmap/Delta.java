package io.sealgate.engine.blockmap;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import org.jspecify.annotations.Nullable;

/**
 * What one commit changed, and the volume's state after it: {@code tree} with the last {@code
 * depth} deltas laid over it, this one included.
 *
 * @param tree null if it is empty
 * @param previous null if the depth is 1
 */
public record Delta(
    @Nullable Link tree, int depth, @Nullable PageRef previous, Changes<StoredBlock> changes)
    implements MapPage {
  public static final int LEVEL = Levels.DELTA;
  static final int KIND = 6;
  private static final int MEMORY_PER_CHANGE = 170;

  static Delta read(Decoder in) {
    Link tree = in.flag() ? in.link() : null;
    int depth = in.smallNumber(1, Integer.MAX_VALUE);
    PageRef previous = depth > 1 ? in.ref() : null;
    Changes<StoredBlock> changes = new Changes<>();
    for (int trims = in.smallNumber(0, BlockList.MOST_BLOCKS); trims > 0; trims--) {
      long first = in.number(0, Levels.MAX_BLOCKS);
      changes.trim(first, first + in.number(0, Levels.MAX_BLOCKS - first));
    }
    BlockList.read(in, Levels.MAX_BLOCKS, changes::put);
    return new Delta(tree, depth, previous, changes);
  }

  @Override
  public byte[] encode() {
    Encoder out = new Encoder().number(KIND).flag(tree != null);
    if (tree != null) {
      out.link(tree);
    }
    out.number(depth);
    if (depth > 1) {
      out.ref(requireNonNull(previous));
    }
    out.number(changes.trims().size());
    for (Range<Long> trim : changes.trims()) {
      out.number(trim.lowerEndpoint()).number(trim.upperEndpoint() - trim.lowerEndpoint());
    }
    BlockList list = new BlockList();
    changes.blocks().forEach(list::add);
    list.write(out);
    return out.toBytes();
  }

  @Override
  public int memoryBytes() {
    return 1024 + MEMORY_PER_CHANGE * changes.count();
  }
}
