package io.sealgate.engine.volume;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Extent;
import io.sealgate.engine.blockmap.Changes;
import io.sealgate.engine.blockmap.MapPage;
import io.sealgate.engine.blockmap.MapPages;
import io.sealgate.engine.blockmap.PageRef;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.TreeEditor;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Nonce;
import io.sealgate.engine.seal.PageSealer;
import io.sealgate.engine.seal.SealingPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Seals blocks and pages into a blob log. Not thread-safe.
 *
 * <p>Invariant: no nonce is used twice. Each instance draws its own epochs and cannot resume one,
 * and a counter is spent before its block is sealed, whatever then becomes of the block.
 */
final class SealingLog implements TreeEditor.PageSink {
  private static final int CHUNK_BYTES = 256 << 10;

  private final class Run {
    final PageSealer pageSealer = new PageSealer(policy);
    final Epoch epoch = pageSealer.epoch();
    final BlockSealer blockSealer = BlockSealer.of(policy.key(), epoch);
    final Counters counters = new Counters();
    long sealedBytes;
  }

  private record Unplaced(long block, Epoch epoch, int counter, Optional<byte[]> leaf) {}

  private final SealingPolicy policy;
  private final Limits limits;
  private final BlobLog blobs;
  private final MapPages pages;
  private final byte[] chunk = new byte[CHUNK_BYTES + BlockSealer.SPARE_BYTES];
  private @Nullable Run run;

  SealingLog(SealingPolicy policy, Limits limits, BlobLog blobs, MapPages pages) {
    this.policy = policy;
    this.limits = limits;
    this.blobs = blobs;
    this.pages = pages;
  }

  BlobLog blobs() {
    return blobs;
  }

  /** Writes the blocks side by side in the order of their indexes, so that neighbours cluster. */
  void write(SortedMap<Long, byte[]> plain, Changes<StoredBlock> placed)
      throws UnavailableException {
    int blockBytes = policy.blockSize().bytes();
    List<Unplaced> inChunk = new ArrayList<>();
    for (Map.Entry<Long, byte[]> entry : plain.entrySet()) {
      long block = entry.getKey();
      Run current = runFor(blockBytes);
      int counter = current.counters.take(block);
      byte[] leaf =
          current.blockSealer.seal(
              new Nonce(block, counter),
              entry.getValue(),
              0,
              blockBytes,
              chunk,
              inChunk.size() * blockBytes);
      inChunk.add(new Unplaced(block, current.epoch, counter, Optional.ofNullable(leaf)));
      if (inChunk.size() * blockBytes == CHUNK_BYTES) {
        place(inChunk, placed);
      }
    }
    if (!inChunk.isEmpty()) {
      place(inChunk, placed);
    }
  }

  private void place(List<Unplaced> inChunk, Changes<StoredBlock> placed)
      throws UnavailableException {
    int blockBytes = policy.blockSize().bytes();
    Extent extent = blobs.append(chunk, inChunk.size() * blockBytes);
    long offsetBytes = extent.offsetBytes();
    for (Unplaced each : inChunk) {
      placed.put(
          each.block(),
          new StoredBlock(
              each.epoch(), each.counter(), extent.blob(), offsetBytes, each.leaf().orElse(null)));
      offsetBytes += blockBytes;
    }
    inChunk.clear();
  }

  @Override
  public PageRef write(int level, MapPage page) throws UnavailableException {
    byte[] encoded = page.encode();
    Run current = runFor(encoded.length);
    byte[] sealed = current.pageSealer.seal(encoded);
    PageRef ref = PageRef.of(level, current.epoch, blobs.append(sealed, sealed.length), sealed);
    pages.remember(ref, page, sealed);
    return ref;
  }

  private Run runFor(int bytes) {
    if (run == null
        || run.sealedBytes + bytes > limits.epochBytes()
        || run.counters.stepCount() >= limits.counterSteps()) {
      run = new Run();
    }
    run.sealedBytes += bytes;
    return run;
  }
}
