package io.sealgate.workload.costs;

import io.sealgate.contract.StepCosts;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.Nonce;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sealing and opening one kind of block under one scheme and block size. */
final class BlockSteps {
  private final BlockSealer sealer;
  private final int blockBytes;
  private final byte[] samples;
  private final byte[] sealed;
  private final byte[] opened;
  private final Step seal = new Step(this::seal);
  private final Step open = new Step(this::open);
  private long sealedBlocks;
  private byte @Nullable [] leaf;

  /** Goes round the samples, since a processor would learn the branches for a single block. */
  BlockSteps(BlockSealer sealer, int blockBytes, byte[] samples) {
    this.sealer = sealer;
    this.blockBytes = blockBytes;
    this.samples = samples;
    this.sealed = new byte[blockBytes + BlockSealer.SPARE_BYTES];
    this.opened = new byte[blockBytes];
  }

  /** Must first be run in this order. */
  List<Step> steps() {
    return List.of(seal, open);
  }

  StepCosts costs() {
    return StepCosts.newBuilder().setSealNanos(seal.nanos()).setOpenNanos(open.nanos()).build();
  }

  private void seal() {
    int at = (int) (++sealedBlocks * blockBytes % samples.length);
    leaf = sealer.seal(Nonce.first(sealedBlocks), samples, at, blockBytes, sealed, 0);
  }

  private void open() {
    if (!sealer.open(Nonce.first(sealedBlocks), leaf, sealed, 0, blockBytes, opened, 0)) {
      throw new IllegalStateException("a scheme does not open what it sealed");
    }
  }
}
