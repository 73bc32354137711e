package io.sealgate.engine.volume;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.volume.VolumeAnchor.HeldBlob;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Frees the space of overwritten and trimmed blocks. For one thread.
 *
 * <p>Invariant: a blob is dropped only after a walk through the whole verified tree has found
 * nothing in it. No count is kept that could drift, and any page that cannot be read stops it all.
 */
final class Compactor {
  /** Keeps a commit small. */
  private static final int DROPS_PER_COMMIT = 4096;

  private record Use(HeldBlob blob, long liveBytes) {}

  private final VolumeAnchor anchor;
  private final Journal journal;
  private final TreeWriter writer;
  private final Rewriter rewriter;
  private final Census census;
  private final SpacePolicy policy;
  private final int censusBlobs;

  Compactor(
      VolumeAnchor anchor,
      Journal journal,
      TreeWriter writer,
      Rewriter rewriter,
      Census census,
      SpacePolicy policy,
      int censusBlobs) {
    this.anchor = anchor;
    this.journal = journal;
    this.writer = writer;
    this.rewriter = rewriter;
    this.census = census;
    this.policy = policy;
    this.censusBlobs = censusBlobs;
  }

  /**
   * Returns false if damage kept it from some blob.
   *
   * @param thorough whether to empty every sparse blob, and not just enough to reach the goal
   */
  boolean compact(boolean thorough) throws IOException {
    long sequence = writer.foldIntoNewBlobs();
    boolean unhindered = true;
    Optional<BlobId> after = Optional.empty();
    try {
      while (true) {
        List<HeldBlob> blobs = anchor.blobs(sequence, after, censusBlobs);
        unhindered &= reclaim(blobs, thorough);
        if (blobs.size() < censusBlobs) {
          return unhindered;
        }
        after = Optional.of(blobs.getLast().id());
      }
    } catch (IntegrityException | Census.IncompleteException e) {
      return false;
    }
  }

  private boolean reclaim(List<HeldBlob> blobs, boolean thorough)
      throws IOException, Census.IncompleteException {
    Deque<Use> sparse = new ArrayDeque<>();
    dropEmpty(blobs).stream()
        .filter(use -> policy.isWorthMoving(use.blob(), use.liveBytes()))
        .sorted(Comparator.comparingDouble(use -> policy.utilisation(use.blob(), use.liveBytes())))
        .forEach(sparse::add);
    boolean unhindered = true;
    while (!sparse.isEmpty() && (thorough || policy.isAboveGoal(journal.storedBytes()))) {
      List<HeldBlob> victims = takeVictims(sparse);
      rewriter.evacuate(victims.stream().map(HeldBlob::id).collect(Collectors.toSet()));
      unhindered &= dropEmpty(victims).isEmpty();
    }
    return unhindered;
  }

  private List<HeldBlob> takeVictims(Deque<Use> sparse) {
    List<HeldBlob> victims = new ArrayList<>();
    long budgetBytes = policy.moveBudgetBytes();
    do {
      Use next = sparse.remove();
      victims.add(next.blob());
      budgetBytes -= next.liveBytes();
    } while (!sparse.isEmpty() && sparse.element().liveBytes() <= budgetBytes);
    return victims;
  }

  /** Returns the others. */
  private List<Use> dropEmpty(List<HeldBlob> blobs) throws IOException, Census.IncompleteException {
    Map<BlobId, Long> live;
    try {
      live = census.liveBytes(blobs);
    } catch (Census.IncompleteException e) {
      rewriter.adoptInherited();
      live = census.liveBytes(blobs);
    }
    List<HeldBlob> empty = new ArrayList<>();
    List<Use> used = new ArrayList<>();
    for (HeldBlob blob : blobs) {
      long bytes = requireNonNull(live.get(blob.id()));
      if (bytes == 0) {
        empty.add(blob);
      } else {
        used.add(new Use(blob, bytes));
      }
    }
    for (List<HeldBlob> some : Lists.partition(empty, DROPS_PER_COMMIT)) {
      writer.foldIfDue();
      journal.drop(some);
    }
    return used;
  }
}
