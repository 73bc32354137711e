package io.sealgate.gateway.plaintext;

import io.sealgate.contract.Exposure;
import io.sealgate.contract.PlaintextPolicy;
import io.sealgate.contract.Volume;
import io.sealgate.contract.Workload;
import io.sealgate.engine.plaintext.KeepPolicy;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.plaintext.PlaintextExposure;
import io.sealgate.engine.plaintext.PlaintextMemory;
import io.sealgate.engine.plaintext.VolumePlaintext;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.gateway.live.Companion;
import io.sealgate.gateway.live.LiveVolume;

/** A live volume's kept blocks: they follow its settings, add to its reports, and end with it. */
public final class KeptPlaintext implements Companion {
  /** Each live volume costs heap, so beyond this many, idle ones go with all that they keep. */
  private static final int MAX_LINGERING_VOLUMES = 256;

  private final PlaintextMemory memory;
  private final VolumePlaintext blocks;
  private volatile boolean keeping;

  private KeptPlaintext(PlaintextMemory memory) {
    this.memory = memory;
    this.blocks = memory.open();
  }

  public static Companion open(PlaintextMemory memory, Volume volume) {
    KeptPlaintext kept = new KeptPlaintext(memory);
    kept.changed(volume);
    return kept;
  }

  public static VolumePlaintext of(LiveVolume live) {
    return live.companion(KeptPlaintext.class).blocks;
  }

  @Override
  public void changed(Volume volume) {
    KeepPolicy policy = policy(volume.getPlaintext());
    blocks.follow(policy, BlockSize.ofBytes(volume.getBlockBytes()));
    keeping = !policy.equals(KeepPolicy.ALWAYS_SEAL);
  }

  @Override
  public void deleted(long file) {
    blocks.supersede(file, KeptBlocks.Use.NONE);
  }

  @Override
  public void drainInto(Workload.Builder workload) {
    PlaintextExposure period = blocks.drainExposure();
    // Seconds alone would make every idle volume send reports.
    if (keeping || period.maxHeldBytes() > 0) {
      workload.setExposure(
          Exposure.newBuilder()
              .setSeconds(period.seconds())
              .setHeldByteSeconds(period.heldByteSeconds())
              .setHeldWrittenByteSeconds(period.heldWrittenByteSeconds())
              .setMaxHeldBytes(period.maxHeldBytes())
              .setMaxHeldWrittenBytes(period.maxHeldWrittenBytes())
              .setServedBytes(period.servedBytes()));
    }
  }

  @Override
  public boolean isBusy() {
    return blocks.held().bytes() > 0 && memory.openVolumes() <= MAX_LINGERING_VOLUMES;
  }

  @Override
  public void ended() {
    blocks.close();
  }

  private static KeepPolicy policy(PlaintextPolicy policy) {
    return switch (policy.getMode()) {
      case ALWAYS_SEAL, UNRECOGNIZED -> KeepPolicy.ALWAYS_SEAL;
      case KEEP -> KeepPolicy.KEEP;
      case REUSE_SECURITY -> KeepPolicy.SECURITY.withThreshold(policy.getThresholdRequests());
      case REUSE_PERFORMANCE -> KeepPolicy.PERFORMANCE.withThreshold(policy.getThresholdRequests());
    };
  }
}
