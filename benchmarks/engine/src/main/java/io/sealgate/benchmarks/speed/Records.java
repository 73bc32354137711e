package io.sealgate.benchmarks.speed;

import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.LocalObject;
import java.io.IOException;

/** Makes a large object of one record, repeated. */
final class Records {
  private Records() {}

  static LocalObject store(
      LocalEngine engine, SealingPolicy policy, byte[] record, long lengthBytes)
      throws IOException {
    return engine.store(
        policy,
        PageMeter.NONE,
        KeptBlocks.Use.NONE,
        part -> {
          for (long at = 0; at < lengthBytes; at += record.length) {
            part.write(record, 0, record.length);
          }
        });
  }
}
