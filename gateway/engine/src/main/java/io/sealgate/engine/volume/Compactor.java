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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * Frees the space of overwritten and trimmed blocks. Thread-safe.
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

  /** The garbage in each blob that a damaged block keeps from being emptied. */
  private final Map<BlobId, Long> stuck = new HashMap<>();

  private volatile long stuckBytes;
  private volatile boolean adopting;
  private boolean stopped;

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

  /** The stored bytes that compaction answers for. */
  long storedBytes() {
    return journal.storedBytes() - stuckBytes;
  }

  /** Whether it is taking back inherited blocks, which do not count as live until then. */
  boolean isAdopting() {
    return adopting;
  }

  /**
   * Returns false if a damaged page stopped it.
   *
   * @param thorough while this holds, every sparse blob is emptied, not just enough for the goal
   */
  synchronized boolean compact(BooleanSupplier thorough) throws IOException {
    try {
      if (stopped) {
        // Looks first, since an attempt makes blobs that could then not be freed either.
        writer.foldIf(journal::hasChanges);
        liveBytes(List.of());
      }
      if (thorough.getAsBoolean()) {
        stuck.clear();
        stuckBytes = 0;
      }
      reclaimAll(thorough);
      stopped = false;
    } catch (IntegrityException | Census.IncompleteException e) {
      stopped = true;
    }
    return !stopped;
  }

  /** Empties and drops the blobs under every other key. Returns false if damage keeps some. */
  synchronized boolean shedAllBut(UUID keyVersion) throws IOException {
    if (anchor.blobsNotUnder(keyVersion, Long.MAX_VALUE, Optional.empty(), 1).isEmpty()) {
      return true;
    }
    try {
      long sequence = writer.foldIntoNewBlobs();
      boolean all = true;
      for (Optional<BlobId> after = Optional.empty(); ; ) {
        List<HeldBlob> blobs = anchor.blobsNotUnder(keyVersion, sequence, after, censusBlobs);
        List<HeldBlob> used = dropEmpty(blobs).stream().map(Use::blob).toList();
        if (!used.isEmpty()) {
          rewriter.evacuate(used.stream().map(HeldBlob::id).collect(Collectors.toSet()));
          all &= dropEmpty(used).isEmpty();
        }
        if (blobs.size() < censusBlobs) {
          return all;
        }
        after = Optional.of(blobs.getLast().id());
      }
    } catch (IntegrityException | Census.IncompleteException e) {
      return false;
    }
  }

  private void reclaimAll(BooleanSupplier thorough) throws IOException, Census.IncompleteException {
    long sequence = writer.foldIntoNewBlobs();
    for (Optional<BlobId> after = Optional.empty(); ; ) {
      List<HeldBlob> blobs = anchor.blobs(sequence, after, censusBlobs);
      reclaim(blobs, thorough);
      if (blobs.size() < censusBlobs) {
        return;
      }
      after = Optional.of(blobs.getLast().id());
    }
  }

  private void reclaim(List<HeldBlob> blobs, BooleanSupplier thorough)
      throws IOException, Census.IncompleteException {
    Deque<Use> sparse = new ArrayDeque<>();
    dropEmpty(blobs).stream()
        .filter(use -> !stuck.containsKey(use.blob().id()))
        .filter(use -> policy.isWorthMoving(use.blob(), use.liveBytes()))
        .sorted(Comparator.comparingDouble(use -> policy.utilisation(use.blob(), use.liveBytes())))
        .forEach(sparse::add);
    while (!sparse.isEmpty() && (thorough.getAsBoolean() || policy.isAboveGoal(storedBytes()))) {
      List<HeldBlob> victims = takeVictims(sparse);
      rewriter.evacuate(victims.stream().map(HeldBlob::id).collect(Collectors.toSet()));
      for (Use left : dropEmpty(victims)) {
        stuck.put(left.blob().id(), left.blob().lengthBytes() - left.liveBytes());
      }
      countStuck();
    }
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
    Map<BlobId, Long> live = liveBytes(blobs);
    List<HeldBlob> empty = new ArrayList<>();
    List<Use> used = new ArrayList<>();
    for (HeldBlob blob : blobs) {
      long bytes = requireNonNull(live.get(blob.id()));
      if (bytes == 0) {
        empty.add(blob);
        stuck.remove(blob.id());
      } else {
        used.add(new Use(blob, bytes));
      }
    }
    for (List<HeldBlob> some : Lists.partition(empty, DROPS_PER_COMMIT)) {
      writer.foldIfDue();
      journal.drop(some);
    }
    countStuck();
    return used;
  }

  private Map<BlobId, Long> liveBytes(List<HeldBlob> blobs)
      throws IOException, Census.IncompleteException {
    try {
      return census.liveBytes(blobs);
    } catch (Census.IncompleteException e) {
      adopting = true;
      try {
        rewriter.adoptInherited();
      } finally {
        adopting = false;
      }
      return census.liveBytes(blobs);
    }
  }

  private void countStuck() {
    stuckBytes = stuck.values().stream().mapToLong(Long::longValue).sum();
  }
}
