package io.sealgate.engine.volume;

import io.sealgate.engine.blockmap.Addresses;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Nonce;
import io.sealgate.engine.seal.PageSealer;
import io.sealgate.engine.seal.SealingPolicy;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Seals a volume's blocks and pages. Thread-safe, and many blocks can be sealed at once.
 *
 * <p>Invariant: no nonce is used twice. Each instance draws its own epochs and cannot resume one,
 * and a counter is spent before its block is sealed, whatever then becomes of the block.
 */
final class Sealing {
  /** A page's stored bytes, and the epoch that opens them. */
  @SuppressWarnings("ArrayRecordComponent")
  record SealedPage(Epoch epoch, byte[] bytes) {}

  private static final class Run {
    final SealingPolicy policy;
    final PageSealer pages;
    final SealerPool sealers;
    final Counters counters = new Counters();
    long sealedBytes;

    Run(SealingPolicy policy, BlockSize size) {
      this.policy = policy;
      this.pages =
          new PageSealer(new SealingPolicy(policy.key(), policy.scheme(), size, policy.salts()));
      this.sealers = new SealerPool(policy.key(), pages.epoch());
    }
  }

  private final Supplier<Layout> layout;
  private final Limits limits;
  private final Map<BlockSize, Run> runs = new HashMap<>();

  Sealing(Supplier<Layout> layout, Limits limits) {
    this.layout = layout;
    this.limits = limits;
  }

  /** The address says how long the block is. */
  SealedBlock seal(long address, byte[] plain, int at) {
    BlockSize size = Addresses.sizeAt(address);
    Run run;
    Nonce nonce;
    synchronized (this) {
      run = runFor(size, size.bytes());
      nonce = new Nonce(address, run.counters.take(address));
    }
    return new SealedBlock(run.sealers, nonce, plain, at);
  }

  synchronized SealedPage sealPage(byte[] encoded) {
    PageSealer pages = runFor(layout.get().size(), encoded.length).pages;
    return new SealedPage(pages.epoch(), pages.seal(encoded));
  }

  private Run runFor(BlockSize size, int bytes) {
    SealingPolicy policy = layout.get().policy();
    Run run = runs.get(size);
    if (run == null
        || !run.policy.equals(policy)
        || run.sealedBytes + bytes > limits.epochBytes()
        || run.counters.stepCount() >= limits.counterSteps()) {
      run = new Run(policy, size);
      runs.put(size, run);
    }
    run.sealedBytes += bytes;
    return run;
  }
}
