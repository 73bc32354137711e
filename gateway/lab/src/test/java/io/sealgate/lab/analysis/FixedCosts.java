package io.sealgate.lab.analysis;

import io.sealgate.advisor.Choice;
import io.sealgate.contract.Costs;
import io.sealgate.contract.SchemeCosts;
import io.sealgate.contract.StepCosts;
import io.sealgate.engine.blob.BlobStore;
import java.util.List;

/** Costs under which merkle is the fastest scheme, and compress the next. */
final class FixedCosts {
  private FixedCosts() {}

  static Costs get() {
    Costs.Builder costs = Costs.newBuilder().setBlobBytes(BlobStore.USUAL_BLOB_BYTES);
    for (String name : List.of("merkle", "compress", "merkle-xts", "entropy")) {
      SchemeCosts.Builder scheme = costs.addSchemesBuilder().setScheme(name);
      for (int size : Choice.BLOCK_SIZES) {
        double nanos = 1000 + 0.25 * size * costs.getSchemesCount();
        StepCosts step = StepCosts.newBuilder().setSealNanos(nanos).setOpenNanos(nanos).build();
        scheme.addByBlockSizeBuilder().setText(step).setNoise(step).setBarelyCompressible(step);
      }
    }
    return costs.build();
  }
}
