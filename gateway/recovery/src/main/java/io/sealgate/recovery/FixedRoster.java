package io.sealgate.recovery;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.mirror.Roster;
import io.sealgate.engine.mirror.Sides;
import java.util.List;

/** Backends that are only read. */
record FixedRoster(Sides sides) implements Roster {
  @Override
  public Sides lastKnown() {
    return sides;
  }

  @Override
  public Sides current() {
    return sides;
  }

  @Override
  public void refresh() {}

  @Override
  public void record(Roster.Shortfall shortfall) throws UnavailableException {
    throw readOnly();
  }

  @Override
  public void recordUndeleted(List<BlobId> blobs, List<Integer> lacking)
      throws UnavailableException {
    throw readOnly();
  }

  private static UnavailableException readOnly() {
    return new UnavailableException("a recovery does not change the backends");
  }
}
