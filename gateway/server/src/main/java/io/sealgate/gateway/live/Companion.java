package io.sealgate.gateway.live;

import io.sealgate.contract.Volume;
import io.sealgate.contract.Workload;
import io.sealgate.engine.plaintext.Access;
import java.io.IOException;

/**
 * State that lives beside one {@link LiveVolume}, and hears what happens to it. Calls come from any
 * thread, and only {@link #catchUp} may block.
 */
public interface Companion {
  /** The volume has later settings. Such calls come one at a time, in order. */
  default void changed(Volume volume) {}

  /** A client's request has succeeded, and is about to be acknowledged. */
  default void counted(Access access, long startNanos, long endNanos) {}

  /** As {@link #counted}, for a host's trim. */
  default void trimmed(long offsetBytes, long lengthBytes) {}

  /** As {@link #counted}, for a host's flush. */
  default void flushed() {}

  /** As {@link #counted}, for the deletion of an object. */
  default void deleted(long file) {}

  /**
   * Brings the metadata service up to date with all that was acknowledged so far. Someone is
   * waiting, and after a failure or a few seconds is told that the answer is incomplete.
   */
  default void catchUp() throws IOException {}

  /** Adds what it has measured since the last call. */
  default void drainInto(Workload.Builder workload) {}

  /** Whether the volume must stay live though no request uses it. */
  default boolean isBusy() {
    return false;
  }

  /**
   * The volume was left idle, or was deleted. Requests to a deleted one may still be under way. If
   * it is used again, it gets new companions.
   */
  default void ended() {}
}
