package io.sealgate.gateway.rewrite;

import io.sealgate.contract.AdvanceRewriteRequest;
import io.sealgate.contract.RewriteStep;
import io.sealgate.engine.volume.Resealed;
import io.sealgate.gateway.block.LentVolume;
import java.io.IOException;

/** Rewrites a block volume, under one claim and one lease. */
final class BlockRewrite {
  private BlockRewrite() {}

  static void run(Claim claim, LentVolume volume) throws IOException {
    RewriteStep step = claim.firstStep();
    while (!step.getOver()) {
      claim.pace().take(0);
      Resealed resealed = volume.reseal(claim.volume(), step.getFromBytes());
      claim.pace().charge(resealed.movedBytes());
      claim.countDone(resealed.movedBytes());
      boolean atEnd = resealed.nextBytes() >= volume.sizeBytes();
      step =
          claim.stepAfter(
              AdvanceRewriteRequest.newBuilder()
                  .setLease(volume.lease())
                  .setThroughBytes(resealed.nextBytes())
                  .setDamagedBytes(resealed.damagedBytes())
                  .setAtEnd(atEnd)
                  .setFormerBlocksLeft(atEnd && !volume.finishResealing()));
    }
  }
}
