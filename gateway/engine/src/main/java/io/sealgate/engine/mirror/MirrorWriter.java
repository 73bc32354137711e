package io.sealgate.engine.mirror;

import io.sealgate.engine.FullException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Writes one blob to every side that takes it. A side that fails is left for the rest of the blob.
 *
 * <p>Invariant: when a sync returns, its bytes are durable on enough sides, and the roster has each
 * other side as lacking them.
 */
final class MirrorWriter implements BlobWriter {
  /** Not virtual threads: a slow {@code fsync} would hold one of their few carriers. */
  private static final Executor SYNCERS =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("mirror-sync").daemon().factory());

  private record Copy(Side side, BlobWriter writer) {}

  private record Synced(Copy copy, boolean staysOpen, @Nullable UnavailableException failure) {}

  private final BlobId id;
  private final Roster roster;
  private final int minCopies;
  private final List<Copy> copies = new ArrayList<>();
  private final Map<Integer, Long> keptBytes = new HashMap<>();
  private long writtenBytes;
  private long durableBytes;
  private @Nullable UnavailableException lastFailure;

  private MirrorWriter(BlobId id, Roster roster, int minCopies) {
    this.id = id;
    this.roster = roster;
    this.minCopies = minCopies;
  }

  static MirrorWriter start(BlobId id, Roster roster) throws UnavailableException {
    Sides sides = roster.lastKnown();
    MirrorWriter mirror = new MirrorWriter(id, roster, sides.minCopies());
    for (Side side : sides.forWriting()) {
      long startNanos = System.nanoTime();
      try {
        mirror.copies.add(new Copy(side, side.marked().create(id)));
      } catch (UnavailableException e) {
        mirror.lastFailure = side.failedSince(startNanos, e);
      }
    }
    mirror.requireMinCopies();
    return mirror;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws UnavailableException {
    for (int i = copies.size() - 1; i >= 0; i--) {
      Copy copy = copies.get(i);
      long startNanos = System.nanoTime();
      try {
        copy.writer().write(bytes, offset, length);
      } catch (UnavailableException e) {
        leave(copy, copy.side().failedSince(startNanos, e));
      }
    }
    writtenBytes += length;
    requireMinCopies();
  }

  @Override
  public boolean isFull() {
    for (Copy copy : copies) {
      if (copy.writer().isFull()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean mayOverlapNext() {
    return copies.stream().anyMatch(copy -> copy.writer().mayOverlapNext());
  }

  @Override
  public void finish() throws UnavailableException {
    makeDurable(/* last= */ true);
  }

  @Override
  public boolean sync() throws UnavailableException {
    return makeDurable(/* last= */ false);
  }

  private boolean makeDurable(boolean last) throws UnavailableException {
    requireMinCopies();
    boolean staysOpen = true;
    for (Synced synced : syncAll(last)) {
      if (synced.failure() != null) {
        leave(synced.copy(), synced.failure());
      } else {
        staysOpen &= synced.staysOpen();
      }
    }
    requireMinCopies();
    // Asked only now: a side that joins later than this is filled with what has been synced.
    Sides sides = roster.current();
    List<Side> holders =
        sides.all().stream()
            .filter(side -> copies.stream().anyMatch(copy -> copy.side().isSamePlaceAs(side)))
            .toList();
    if (holders.size() < sides.minCopies()) {
      throw tooFew(holders.size(), sides.minCopies());
    }
    if (holders.size() < sides.all().size()) {
      roster.record(
          new Roster.Shortfall(
              id, writtenBytes, holders.stream().map(Side::id).toList(), Map.copyOf(keptBytes)));
      // The next blob can go to a side that is back.
      staysOpen &= holders.containsAll(sides.up());
    }
    durableBytes = writtenBytes;
    return staysOpen;
  }

  private List<Synced> syncAll(boolean last) {
    List<CompletableFuture<Synced>> others =
        copies.stream()
            .skip(1)
            .map(copy -> CompletableFuture.supplyAsync(() -> syncOne(copy, last), SYNCERS))
            .toList();
    List<Synced> all = new ArrayList<>();
    try {
      all.add(syncOne(copies.getFirst(), last));
    } finally {
      others.forEach(other -> all.add(other.join()));
    }
    return all;
  }

  private static Synced syncOne(Copy copy, boolean last) {
    long startNanos = System.nanoTime();
    try {
      if (last) {
        copy.writer().finish();
      }
      return new Synced(copy, !last && copy.writer().sync(), null);
    } catch (UnavailableException e) {
      return new Synced(copy, false, copy.side().failedSince(startNanos, e));
    }
  }

  private void leave(Copy copy, UnavailableException failure) {
    lastFailure = failure;
    keptBytes.put(copy.side().id(), durableBytes);
    copies.remove(copy);
    copy.writer().close();
  }

  private void requireMinCopies() throws UnavailableException {
    if (copies.size() < minCopies) {
      int left = copies.size();
      close();
      throw tooFew(left, minCopies);
    }
  }

  private UnavailableException tooFew(int left, int needed) {
    if (lastFailure != null && needed == 1) {
      return lastFailure;
    }
    String message =
        "a write needs %d copies, and only %d could be made%s"
            .formatted(needed, left, lastFailure == null ? "" : ": " + lastFailure.getMessage());
    return lastFailure instanceof FullException
        ? new FullException(message)
        : new UnavailableException(message);
  }

  @Override
  public void close() {
    copies.forEach(copy -> copy.writer().close());
    copies.clear();
  }
}
