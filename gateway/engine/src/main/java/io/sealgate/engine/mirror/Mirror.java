package io.sealgate.engine.mirror;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.CheckedAccess;
import io.sealgate.engine.blob.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A deployment's backends, as one. Writes go to all; a read takes one, and turns to the others when
 * that fails. With one side, it adds nothing to what that side answers.
 */
public final class Mirror implements CheckedAccess {
  private final Roster roster;
  private final Consumer<BadCopy> listener;

  public Mirror(Roster roster) {
    this(roster, unheard -> {});
  }

  private Mirror(Roster roster, Consumer<BadCopy> listener) {
    this.roster = roster;
    this.listener = listener;
  }

  /** A view whose reads tell of each bad copy that they meet, on their own threads. */
  public Mirror watchedBy(Consumer<BadCopy> other) {
    return new Mirror(roster, other);
  }

  public Sides sides() {
    return roster.lastKnown();
  }

  @Override
  public boolean isRemote() {
    return sides().forReading().getFirst().backend().isRemote();
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    return MirrorWriter.start(id, roster);
  }

  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    Sides sides = sides();
    return sides.all().size() == 1
        ? sides.all().getFirst().backend().open(id, offsetBytes, lengthBytes)
        : new MirrorReader(sides.forReading(), id, offsetBytes, lengthBytes, listener);
  }

  @Override
  public Optional<byte[]> goodCopy(Extent where, Predicate<byte[]> check)
      throws UnavailableException {
    Sides sides = sides();
    return sides.all().size() == 1
        ? Optional.empty()
        : CopySearch.run(sides.forReading(), where, check, listener);
  }

  /** Asks which sides there are now. */
  void refresh() throws UnavailableException {
    roster.refresh();
  }

  /** All must pass: nothing can be called lost while a side is away, or is not yet known here. */
  @Override
  public void checkMarker() throws UnavailableException {
    refresh();
    for (Side side : sides().forReading().reversed()) {
      side.checkMarker();
    }
  }

  /** On return each side has lost the blobs, or is recorded as having yet to. */
  public void delete(List<BlobId> blobs) throws UnavailableException {
    Sides sides = roster.current();
    List<Side> tried = sides.up().isEmpty() ? sides.all() : sides.up();
    List<Side> left = new ArrayList<>(sides.all());
    UnavailableException failure = null;
    for (Side side : tried) {
      try {
        deleteOn(side, blobs);
        left.remove(side);
      } catch (UnavailableException e) {
        failure = side.failed(e);
      }
    }
    if (failure != null && left.size() == sides.all().size()) {
      throw failure;
    }
    if (!left.isEmpty()) {
      roster.recordUndeleted(blobs, left.stream().map(Side::id).toList());
    }
  }

  static void deleteOn(Side side, List<BlobId> blobs) throws UnavailableException {
    UnavailableException refusal = null;
    for (BlobId blob : blobs) {
      try {
        side.marked().delete(blob);
      } catch (UnavailableException e) {
        // One blob that cannot be deleted must not keep the rest, but a second is a failing
        // backend.
        if (refusal != null) {
          throw refusal;
        }
        refusal = e;
      }
    }
    if (refusal != null) {
      throw refusal;
    }
    // Deleting from a disk that has just been unmounted succeeds too.
    side.checkMarker();
  }
}
