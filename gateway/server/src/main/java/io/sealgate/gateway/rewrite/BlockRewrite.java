package io.sealgate.gateway.rewrite;

import io.sealgate.contract.AdvanceRewriteRequest;
import io.sealgate.contract.RewriteStep;
import io.sealgate.contract.SnapshotCopy;
import io.sealgate.engine.volume.Resealed;
import io.sealgate.gateway.block.BlockTargets;
import io.sealgate.gateway.block.LentVolume;
import io.sealgate.gateway.block.SnapshotCopier;
import java.io.IOException;

/**
 * Rewrites a block volume under one claim and one lease, and then any snapshots under a former key.
 */
final class BlockRewrite {
  private BlockRewrite() {}

  static void run(Claim claim, LentVolume volume, BlockTargets targets) throws IOException {
    RewriteStep step = claim.firstStep();
    while (!step.getOver()) {
      step = step.hasCopy() ? copySnapshot(claim, step, targets) : reseal(claim, step, volume);
    }
  }

  private static RewriteStep reseal(Claim claim, RewriteStep step, LentVolume volume)
      throws IOException {
    claim.pace().take(0);
    Resealed resealed = volume.reseal(claim.volume(), step.getFromBytes());
    boolean atEnd = resealed.nextBytes() >= volume.sizeBytes();
    return claim.stepAfter(
        taken(claim, resealed)
            .setLease(volume.lease())
            .setThroughBytes(resealed.nextBytes())
            .setAtEnd(atEnd)
            .setFormerBlocksLeft(atEnd && !volume.finishResealing()));
  }

  /** Returns the first step that is about something else. */
  private static RewriteStep copySnapshot(Claim claim, RewriteStep first, BlockTargets targets)
      throws IOException {
    try (SnapshotCopier copier =
        targets.copy(claim.volume(), first.getCopy()).orElseThrow(StoppedException::new)) {
      RewriteStep step = first;
      while (step.getCopy().getCopyVolumeId() == first.getCopy().getCopyVolumeId()) {
        claim.pace().take(0);
        Resealed copied = copier.step(step.getCopy().getFromBytes());
        step =
            claim.stepAfter(
                taken(claim, copied)
                    .setLease(copier.lease())
                    .setCopied(SnapshotCopy.newBuilder().setFromBytes(copied.nextBytes()))
                    .setAtEnd(copied.nextBytes() >= copier.sizeBytes()));
      }
      return step;
    }
  }

  private static AdvanceRewriteRequest.Builder taken(Claim claim, Resealed step) {
    claim.pace().charge(step.movedBytes());
    claim.countDone(step.movedBytes());
    return AdvanceRewriteRequest.newBuilder().setDamagedBytes(step.damagedBytes());
  }
}
