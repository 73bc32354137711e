package io.sealgate.direct;

import io.sealgate.engine.cipher.Gcm;
import io.sealgate.engine.seal.Scheme;
import java.util.concurrent.atomic.AtomicBoolean;

/** The JDK's AES-GCM is slow on large blocks until it has seen many small ones. */
final class WarmUp {
  /** Below this, the warm-up would take longer than the file. */
  private static final long WORTH_IT_BYTES = 16L << 20;

  private static final AtomicBoolean DONE = new AtomicBoolean();

  private WarmUp() {}

  static void before(long bytes, Scheme scheme) {
    if (bytes >= WORTH_IT_BYTES && scheme != Scheme.MERKLE_XTS && !DONE.getAndSet(true)) {
      Gcm.warmUp();
    }
  }
}
