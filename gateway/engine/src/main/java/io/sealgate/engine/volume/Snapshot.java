package io.sealgate.engine.volume;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A root that background work reads. It needs no lease, starts no thread, and need not be closed.
 * Damage and a bad sector both fail with an {@link IntegrityException}, and an outage never does.
 * For one thread.
 */
public final class Snapshot {
  /** Is told of damage, but not of bad sectors. */
  public interface DamageListener {
    void damaged(IntegrityException damage) throws UnavailableException, DetachedException;
  }

  private final DamageCheck check;
  private final DamageCheck.Attempt<BlockDevice> opening;
  private @Nullable BlockDevice device;

  Snapshot(DamageCheck check, DamageCheck.Attempt<BlockDevice> opening) {
    this.check = check;
    this.opening = opening;
  }

  public BlockDevice.Allocation allocationAt(long offsetBytes) throws IOException {
    return check.runPastUnreadable(() -> device().allocationAt(offsetBytes));
  }

  public void read(long offsetBytes, byte[] into, int at, int length) throws IOException {
    check.runPastUnreadable(() -> {
      try {
        device().read(offsetBytes, into, at, length);
        return into;
      } catch (IntegrityException e) {
        // A journal that could not be replayed stays so, though the backend may be right again.
        device = null;
        throw e;
      }
    });
  }

  private BlockDevice device() throws IOException {
    if (device == null) {
      device = opening.run();
    }
    return device;
  }
}
