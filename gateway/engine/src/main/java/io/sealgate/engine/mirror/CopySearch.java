package io.sealgate.engine.mirror;

import static com.google.common.base.Verify.verify;
import static java.util.Objects.requireNonNull;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.Extent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a short range on every side, to find a copy that verifies and all those that do not. */
final class CopySearch {
  private final Extent where;
  private final Predicate<byte[]> check;
  private final Map<Side, BadCopy.Fault> faults = new LinkedHashMap<>();
  private final Map<Side, Integer> seenHashes = new HashMap<>();
  private byte @Nullable [] good;
  private @Nullable UnavailableException unavailable;

  private CopySearch(Extent where, Predicate<byte[]> check) {
    this.where = where;
    this.check = check;
  }

  static Optional<byte[]> run(
      List<Side> sides, Extent where, Predicate<byte[]> check, Consumer<BadCopy> listener)
      throws UnavailableException {
    CopySearch search = new CopySearch(where, check);
    for (Side side : sides) {
      if (search.good == null || !side.isDown()) {
        search.examine(side);
      }
    }
    return search.conclude(listener);
  }

  private void examine(Side side) {
    try {
      byte[] copy = side.read(where);
      if (good == null && check.test(copy)) {
        good = copy;
      } else if (isBad(copy)) {
        seenHashes.put(side, Arrays.hashCode(copy));
        blame(side, BadCopy.Fault.CHANGED);
      }
    } catch (BlobMissingException e) {
      blame(side, BadCopy.Fault.MISSING);
    } catch (UnavailableException e) {
      unavailable = e;
      blame(side, BadCopy.Fault.UNREADABLE);
    }
  }

  /** A key holder can forge a copy that passes, so one that merely differs from it is not bad. */
  private boolean isBad(byte[] copy) {
    if (good == null) {
      return true;
    }
    if (Arrays.equals(copy, good)) {
      return false;
    }
    boolean passes = check.test(copy);
    // Restores what the check leaves behind.
    verify(check.test(good), "a copy that passed no longer does");
    return !passes;
  }

  private void blame(Side side, BadCopy.Fault fault) {
    try {
      if (good == null) {
        // It may come to a verdict of loss, which a marker seen a moment ago is too weak for.
        side.checkMarker();
      }
      faults.put(side, fault);
    } catch (UnavailableException e) {
      unavailable = side.failed(e);
    }
  }

  private Optional<byte[]> conclude(Consumer<BadCopy> listener) throws UnavailableException {
    if (good == null && unavailable == null) {
      // The file itself is damaged, which is for the caller to report.
      return Optional.empty();
    }
    faults.forEach((side, fault) ->
        listener.accept(
            new BadCopy(
                side,
                where.blob(),
                where.offsetBytes(),
                where.lengthBytes(),
                fault,
                seenHashes.getOrDefault(side, 0),
                good)));
    if (good == null) {
      throw requireNonNull(unavailable);
    }
    return Optional.of(good);
  }
}
