package io.sealgate.engine.volume;

import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.SealingPolicy;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * How a volume seals new data, and which block sizes it may hold.
 *
 * <p>Invariant: a byte's latest value is in the smallest block that holds it. To keep that so, a
 * write never goes beneath a smaller block, and a trim clears every size.
 *
 * @param sizes ascending; the policy's is among them
 */
record Layout(SealingPolicy policy, List<BlockSize> sizes) {
  /** Whole blocks of every size. The unit of moving from one size to another. */
  static final int CHUNK_BYTES = BlockSize.MAX_BYTES;

  static Layout of(SealingPolicy policy, Collection<BlockSize> held) {
    Set<BlockSize> sizes = new TreeSet<>(held);
    sizes.add(policy.blockSize());
    return new Layout(policy, List.copyOf(sizes));
  }

  static long chunkStart(long offsetBytes) {
    return offsetBytes / CHUNK_BYTES * CHUNK_BYTES;
  }

  static long chunkEnd(long endBytes) {
    return Math.ceilDiv(endBytes, CHUNK_BYTES) * CHUNK_BYTES;
  }

  BlockSize size() {
    return policy.blockSize();
  }

  boolean isMixed() {
    return sizes.size() > 1;
  }

  /** Changes to different runs of this many bytes have no block in common. */
  int unitBytes() {
    return isMixed() ? CHUNK_BYTES : size().bytes();
  }

  /** The sizes that it is leaving behind, ascending. */
  List<BlockSize> formerSizes() {
    return sizes.stream().filter(size -> size != size()).toList();
  }

  boolean seals(Epoch epoch) {
    return epoch.scheme() == policy.scheme()
        && epoch.blockSize() == size()
        && epoch.keyVersion().equals(policy.key().version());
  }
}
