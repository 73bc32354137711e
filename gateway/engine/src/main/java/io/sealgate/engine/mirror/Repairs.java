package io.sealgate.engine.mirror;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.Extent;
import io.sealgate.engine.blob.Patch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Collects the bad copies that reads meet, and mends them a blob at a time. Thread-safe.
 *
 * <p>Invariant: bytes that a side holds are replaced only by verified ones. Two sides may be
 * damaged in different places, so a whole copy is never taken for good because a part of it is.
 */
public final class Repairs {
  private static final long BYTES_PER_ENTRY = 256;

  /** That a blob belongs to the file of this judge. */
  public record Claim(CopyJudge judge, BlobId blob) {}

  private record Where(Side side, BlobId blob) {}

  /** With its judge, so that a file with no say cannot displace the finding of one that has. */
  private record Spot(long offsetBytes, CopyJudge judge) {}

  /** A bad copy, and the judge of the file whose read met it. */
  private record Finding(BadCopy copy, CopyJudge judge) {
    Claim claim() {
      return new Claim(judge, copy.blob());
    }
  }

  private final Mirror mirror;
  private final long budgetBytes;

  private final Map<Where, Map<Spot, Finding>> waiting = new LinkedHashMap<>();

  private long heldBytes;

  public Repairs(Mirror mirror, long budgetBytes) {
    this.mirror = mirror;
    this.budgetBytes = budgetBytes;
  }

  /** Does not block. Returns false, and leaves the copy for a scrub, if too much is waiting. */
  public synchronized boolean submit(BadCopy copy, CopyJudge judge) {
    if (heldBytes + bytesOf(copy) > budgetBytes) {
      return false;
    }
    Finding replaced =
        waiting
            .computeIfAbsent(new Where(copy.side(), copy.blob()), where -> new LinkedHashMap<>())
            .put(new Spot(copy.offsetBytes(), judge), new Finding(copy, judge));
    heldBytes += bytesOf(copy) - (replaced == null ? 0 : bytesOf(replaced.copy()));
    return true;
  }

  /**
   * Tries all that is waiting, and then throws if any failed. Those are left to a scrub.
   *
   * @return the claims that were refused, for which nothing was written
   */
  public Set<Claim> run() throws UnavailableException {
    Set<Claim> refused = new HashSet<>();
    UnavailableException failure = null;
    for (List<Finding> next = take(); !next.isEmpty(); next = take()) {
      try {
        if (failure == null || !next.getFirst().copy().side().isDown()) {
          mend(next, refused::add);
        }
      } catch (UnavailableException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
    return refused;
  }

  private synchronized List<Finding> take() {
    Iterator<Map<Spot, Finding>> all = waiting.values().iterator();
    if (!all.hasNext()) {
      return List.of();
    }
    List<Finding> first =
        all.next().values().stream()
            .sorted(Comparator.comparingLong(finding -> finding.copy().offsetBytes()))
            .toList();
    all.remove();
    first.forEach(finding -> heldBytes -= bytesOf(finding.copy()));
    return first;
  }

  /** Mends one copy now. Returns false if nothing was wrong with it after all. */
  boolean mend(CopyJudge judge, BadCopy copy) throws UnavailableException {
    return mend(List.of(new Finding(copy, judge)), refused -> {});
  }

  /** Each file's judge is asked: one file's standing must not let in another file's bytes. */
  private boolean mend(List<Finding> ofOneBlob, Consumer<Claim> refused)
      throws UnavailableException {
    Map<CopyJudge, CopyJudge.Standing> standings = new HashMap<>();
    List<Finding> wanted = new ArrayList<>();
    for (Finding each : ofOneBlob) {
      if (!standings.containsKey(each.judge())) {
        standings.put(
            each.judge(), each.judge().standingOf(each.copy().side().id(), each.copy().blob()));
      }
      if (standings.get(each.judge()) instanceof CopyJudge.Unneeded) {
        refused.accept(each.claim());
      } else {
        wanted.add(each);
      }
    }
    if (wanted.isEmpty()) {
      return false;
    }
    CopyJudge judge = wanted.getFirst().judge();
    return mend(
        judge, requireNonNull(standings.get(judge)), wanted.stream().map(Finding::copy).toList());
  }

  /** The copies are in rising order. */
  private boolean mend(CopyJudge judge, CopyJudge.Standing standing, List<BadCopy> copies)
      throws UnavailableException {
    Side side = copies.getFirst().side();
    BlobId blob = copies.getFirst().blob();
    Optional<OwedCopy> owed;
    if (standing instanceof CopyJudge.Owed known) {
      owed = Optional.of(known.copy());
    } else {
      // Looked at again only now: a missed write may have been made good since the read.
      Optional<BadCopy> worst = worstNow(side, blob, copies);
      if (worst.isEmpty()) {
        return false;
      }
      side.checkMarker();
      owed =
          worst.get().fault() == BadCopy.Fault.UNREADABLE
              ? Optional.empty()
              : judge.accuse(worst.get());
    }
    if (owed.isPresent()) {
      owed.get().pay(mirror.sides());
      judge.paid(owed.get());
    }
    patch(side, blob, copies);
    return true;
  }

  private static Optional<BadCopy> worstNow(Side side, BlobId blob, List<BadCopy> copies)
      throws UnavailableException {
    long lengthBytes = side.lengthOf(blob);
    BadCopy furthest = Collections.max(copies, Comparator.comparingLong(BadCopy::endBytes));
    if (furthest.endBytes() > lengthBytes) {
      return Optional.of(
          BadCopy.missing(side, blob, furthest.offsetBytes(), furthest.lengthBytes()));
    }
    return copies.stream()
        .filter(copy -> copy.fault() == BadCopy.Fault.CHANGED && !isGoodNow(copy))
        .findFirst()
        .or(() ->
            copies.stream().filter(copy -> copy.fault() == BadCopy.Fault.UNREADABLE).findFirst());
  }

  private static boolean isGoodNow(BadCopy copy) {
    try {
      Extent where = new Extent(copy.blob(), copy.offsetBytes(), (int) copy.lengthBytes());
      byte[] now = copy.side().read(where);
      return copy.good() != null
          ? Arrays.equals(now, copy.good())
          : Arrays.hashCode(now) != copy.seenHash();
    } catch (BlobMissingException | UnavailableException e) {
      return false;
    }
  }

  private static void patch(Side side, BlobId blob, List<BadCopy> copies)
      throws UnavailableException {
    List<Patch> patches = joined(copies);
    try {
      if (!patches.isEmpty()) {
        side.patch(blob, patches);
      }
    } catch (BlobMissingException e) {
      throw new UnavailableException(e.getMessage() + " while it was being mended");
    }
  }

  /** Neighbours go in one write, since a sector can be written over only as a whole. */
  private static List<Patch> joined(List<BadCopy> copies) {
    SortedMap<Long, List<byte[]>> runs = new TreeMap<>();
    long endBytes = -1;
    for (BadCopy copy : copies) {
      byte[] good = copy.good();
      if (good != null && copy.offsetBytes() >= endBytes) {
        long startBytes = copy.offsetBytes() == endBytes ? runs.lastKey() : copy.offsetBytes();
        runs.computeIfAbsent(startBytes, start -> new ArrayList<>()).add(good);
        endBytes = copy.endBytes();
      }
    }
    return runs.entrySet().stream()
        .map(run -> Patch.of(run.getKey(), Bytes.concat(run.getValue().toArray(byte[][]::new))))
        .toList();
  }

  private static long bytesOf(BadCopy copy) {
    return BYTES_PER_ENTRY + (copy.good() == null ? 0 : copy.good().length);
  }
}
