package io.sealgate.engine.volume;

import static java.util.Objects.requireNonNull;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blockmap.Addresses;
import io.sealgate.engine.blockmap.Changes;
import io.sealgate.engine.blockmap.Delta;
import io.sealgate.engine.blockmap.Link;
import io.sealgate.engine.blockmap.PageRef;
import io.sealgate.engine.blockmap.Replay;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.Summary;
import io.sealgate.engine.object.Randomness;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.volume.VolumeAnchor.HeldBlob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a volume's root moves. Each commit appends a delta, chained by hash to the
 * one before. Thread-safe.
 *
 * <p>Invariant: blocks and pages are durable before the root that names them is sent, and memory
 * changes only once the root has moved.
 */
final class Journal {
  /** How much there is to replay. */
  private record Backlog(int deltas, int changes, int blobs) {
    static final Backlog NONE = new Backlog(0, 0, 0);

    Backlog plus(int moreChanges, boolean newBlob) {
      return new Backlog(deltas + 1, changes + moreChanges, blobs + (newBlob ? 1 : 0));
    }

    Backlog less(Backlog folded) {
      return new Backlog(deltas - folded.deltas, changes - folded.changes, blobs - folded.blobs);
    }
  }

  /** The journal up to the root of one sequence number, set aside to be folded. */
  static final class Frozen {
    final Changes<StoredBlock> changes;
    final long sequence;
    private final Backlog backlog;

    private Frozen(Changes<StoredBlock> changes, long sequence, Backlog backlog) {
      this.changes = changes;
      this.sequence = sequence;
      this.backlog = backlog;
    }
  }

  private final VolumeAnchor anchor;
  private final RecordedMap map;
  private final SealingLog log;
  private final AtomicReference<Layout> layout;
  private final EntropyTally tally = new EntropyTally();
  private final Limits limits;
  private final WriteMemory.Account memory;

  /** Fair, or a stream of writes would keep upkeep from ever committing. */
  private final Lock lock = new ReentrantLock(true);

  private final AtomicLong drops = new AtomicLong();
  private final AtomicLong storedBytes;
  private @Nullable PageRef head;
  private long sequence;

  /** Trims that are in memory already, and that the next delta must start with. */
  private Changes<StoredBlock> unsaid = new Changes<>();

  private volatile Backlog backlog;
  private volatile boolean detached;

  Journal(
      VolumeEngine.Attachment attachment,
      AtomicReference<Layout> layout,
      Replay replayed,
      VolumeAnchor anchor,
      RecordedMap map,
      SealingLog log,
      Limits limits,
      WriteMemory.Account memory) {
    this.memory = memory;
    this.anchor = anchor;
    this.map = map;
    this.log = log;
    this.limits = limits;
    this.layout = layout;
    this.head = attachment.root().head().orElse(null);
    this.sequence = attachment.sequence();
    this.storedBytes = new AtomicLong(attachment.storedBytes());
    this.backlog = new Backlog(replayed.depth(), replayed.changeCount(), replayed.blobCount());
    if (head != null) {
      clearIfNew(attachment.policy().blockSize(), attachment.root().sizes());
    }
  }

  Layout layout() {
    return requireNonNull(layout.get());
  }

  EntropyTally tally() {
    return tally;
  }

  /**
   * The root tells of a new block size from the next commit on, which comes before any such block.
   */
  void sealWith(SealingPolicy policy) {
    lock.lock();
    try {
      if (!policy.key().version().equals(layout().policy().key().version())) {
        log.blobs().abandon();
      }
      clearIfNew(policy.blockSize(), layout().sizes());
      layout.set(Layout.of(policy, layout().sizes()));
    } finally {
      lock.unlock();
    }
  }

  /**
   * A zone that the root does not name is empty, even where the tree leaves it to a damaged page.
   */
  private void clearIfNew(BlockSize size, List<BlockSize> inUse) {
    if (!inUse.contains(size)) {
      unsaid.trim(Addresses.first(size), Addresses.end(size));
      Changes<StoredBlock> zone = new Changes<>();
      zone.trim(Addresses.first(size), Addresses.end(size));
      map.add(zone);
    }
  }

  /** Strikes all other former sizes from the root. The volume must have no block of those. */
  void keepOnly(List<BlockSize> formerSizes) throws IOException {
    locked(() -> {
      Layout before = layout();
      Layout narrower = Layout.of(before.policy(), formerSizes);
      if (!narrower.equals(before)) {
        commit(map.tree(), backlog, new Changes<>(), List.of(log.blobs()), List.of(), narrower);
        layout.set(narrower);
      }
    });
  }

  /** Seals and commits a phase. After a failure the recorded volume is as it was, or detached. */
  void record(Changes<PendingBlock> phase) throws IOException {
    locked(() -> {
      Changes<StoredBlock> changes = new Changes<>();
      changes.trimAs(phase);
      List<SealedBlock> blocks = new ArrayList<>();
      for (PendingBlock block : phase.blocks().values()) {
        blocks.add(block.seal());
      }
      log.write(blocks, changes);
      commit(map.tree(), backlog, changes, List.of(log.blobs()), List.of());
      map.add(changes);
    });
  }

  /** With {@code leaveBlob}, nothing more is appended to any blob that the journal has so far. */
  Frozen freeze(boolean leaveBlob) {
    lock.lock();
    try {
      if (leaveBlob) {
        log.blobs().abandon();
      }
      return new Frozen(map.freeze(), sequence, backlog);
    } finally {
      lock.unlock();
    }
  }

  /**
   * Puts a new tree under the journal. For one thread at a time.
   *
   * @param folded the part of the journal that the new tree has taken in
   * @param written holds the tree's new pages and blocks, already durable
   */
  void replaceTree(@Nullable Link tree, @Nullable Frozen folded, BlobLog written)
      throws IOException {
    locked(() -> {
      Backlog left = backlog.less(folded == null ? Backlog.NONE : folded.backlog);
      commit(tree, left, new Changes<>(), List.of(log.blobs(), written), List.of());
      map.replaceTree(tree, folded != null);
    });
  }

  /** Lets go of blobs that neither the tree nor the journal reaches. */
  void drop(List<HeldBlob> blobs) throws IOException {
    locked(() -> {
      drops.incrementAndGet();
      List<BlobId> ids = blobs.stream().map(HeldBlob::id).toList();
      commit(map.tree(), backlog, new Changes<>(), List.of(log.blobs()), ids);
      storedBytes.addAndGet(-blobs.stream().mapToLong(HeldBlob::lengthBytes).sum());
    });
  }

  /**
   * Rises before any blob is dropped. If it rose during a read, that read may have come too late.
   */
  long drops() {
    return drops.get();
  }

  long storedBytes() {
    return storedBytes.get();
  }

  boolean hasChanges() {
    return backlog.changes() > 0;
  }

  /** 1 or more if the journal should be folded; 2 or more if it must be, before it grows. */
  int fullness() {
    Backlog now = backlog;
    return Math.max(
        now.deltas() / limits.journalDeltas(),
        Math.max(
            now.changes() / memory.journalLimit(limits.journalChanges()),
            now.blobs() / limits.journalBlobs()));
  }

  boolean isDetached() {
    return detached;
  }

  void checkAttached() throws DetachedException {
    if (detached) {
      throw new DetachedException("the volume is no longer attached");
    }
  }

  /** Does not block. A commit that is under way may still land. */
  void detach() {
    detached = true;
    memory.close();
  }

  void closeBlob() {
    lock.lock();
    try {
      log.blobs().abandon();
    } finally {
      lock.unlock();
    }
  }

  private interface Step {
    void run() throws IOException;
  }

  private void locked(Step step) throws IOException {
    lock.lock();
    try {
      checkAttached();
      step.run();
    } catch (UnavailableException notApplied) {
      log.blobs().abandon();
      throw notApplied;
    } catch (IOException | RuntimeException | Error e) {
      // Memory may now be behind the root, and must not answer for the volume any more.
      detached = true;
      throw e;
    } finally {
      lock.unlock();
    }
  }

  private void commit(
      @Nullable Link tree,
      Backlog kept,
      Changes<StoredBlock> changes,
      List<BlobLog> logs,
      List<BlobId> dropped)
      throws IOException {
    commit(tree, kept, changes, logs, dropped, layout());
  }

  private void commit(
      @Nullable Link tree,
      Backlog kept,
      Changes<StoredBlock> changes,
      List<BlobLog> logs,
      List<BlobId> dropped,
      Layout held)
      throws IOException {
    PageRef previous = kept.deltas() == 0 ? null : head;
    Changes<StoredBlock> said = changes;
    if (!unsaid.isEmpty()) {
      said = new Changes<>();
      said.addAll(unsaid);
      said.addAll(changes);
    }
    PageRef delta = log.write(Delta.LEVEL, new Delta(tree, kept.deltas() + 1, previous, said));
    log.blobs().sync();
    checkAttached();
    Randomness assessed = tally.sinceLastCommit();
    anchor.commit(
        new VolumeAnchor.Change(
            sequence + 1,
            new VolumeRoot(Optional.of(delta), held.sizes()),
            logs.stream().flatMap(each -> each.added().stream()).toList(),
            held.policy().key().version(),
            logs.stream().flatMap(each -> each.grown().stream()).toList(),
            dropped,
            usage(tree, assessed)));
    logs.forEach(each -> storedBytes.addAndGet(each.markCommitted()));
    boolean newBlob = previous == null || !previous.extent().blob().equals(delta.extent().blob());
    backlog = kept.plus(said.count(), newBlob);
    memory.journalHolds(backlog.changes());
    head = delta;
    sequence++;
    unsaid = new Changes<>();
    tally.committed(assessed);
  }

  private static VolumeAnchor.Usage usage(@Nullable Link tree, Randomness assessed) {
    Summary total = Link.summaryOf(tree);
    return new VolumeAnchor.Usage(
        total.mappedBytes(),
        total.pageBytes(),
        total.intervals(),
        assessed.assessedBytes(),
        assessed.randomBytes());
  }
}
