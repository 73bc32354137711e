package io.sealgate.gateway.plaintext;

import io.sealgate.engine.plaintext.Access;
import io.sealgate.engine.plaintext.KeptBlocks.Use;
import io.sealgate.engine.plaintext.VolumePlaintext;
import io.sealgate.gateway.live.LiveVolume;

/** What an upload leaves kept: its own blocks if it is committed, and otherwise none. */
public final class KeptUpload implements AutoCloseable {
  private final VolumePlaintext blocks;
  private final Use use;
  private boolean committed;

  private KeptUpload(VolumePlaintext blocks, Use use) {
    this.blocks = blocks;
    this.use = use;
  }

  /** Takes -1 for a length that is not known yet, which is then profiled as the shortest. */
  public static KeptUpload ofObject(LiveVolume live, String key, long lengthBytes) {
    VolumePlaintext blocks = KeptPlaintext.of(live);
    Access access =
        new Access(/* write= */ true, LiveVolume.fileOf(key), 0, Math.max(lengthBytes, 1), 0);
    return new KeptUpload(blocks, blocks.begin(access));
  }

  /** Keeps nothing, since a part's place in its object is not known. It still is a request. */
  public static KeptUpload ofPart(LiveVolume live) {
    VolumePlaintext blocks = KeptPlaintext.of(live);
    blocks.begin(new Access(/* write= */ true, 0, 0, 0, 0));
    return new KeptUpload(blocks, Use.NONE);
  }

  public Use use() {
    return use;
  }

  /** The upload has replaced whatever had that key. */
  public void committedAs(String key) {
    committed = true;
    blocks.supersede(LiveVolume.fileOf(key), use);
  }

  /** The commit got no answer, so either object may be gone, and neither stays. */
  public void perhapsCommittedAs(String key) {
    blocks.supersede(LiveVolume.fileOf(key), Use.NONE);
  }

  @Override
  public void close() {
    if (!committed) {
      blocks.abandon(use);
    }
  }
}
