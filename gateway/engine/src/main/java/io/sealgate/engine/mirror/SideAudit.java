package io.sealgate.engine.mirror;

import static java.util.Objects.requireNonNull;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.CheckedAccess;
import io.sealgate.engine.blob.Extent;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The mirror as a scrub reads it: from one side, so that this side's bytes are the ones verified.
 * Only reads may be made through it. Thread-safe.
 */
public final class SideAudit implements CheckedAccess {
  /** More than a scrub reads in one step. */
  private static final long BUDGET_BYTES = 64L << 20;

  private final Mirror mirror;
  private final Side side;
  private final Repairs repairs;
  private final Set<BlobId> restored = ConcurrentHashMap.newKeySet();
  private final Set<Repairs.Claim> mended = new HashSet<>();

  private volatile @Nullable CopyJudge judge;
  private volatile @Nullable UnavailableException failure;

  public SideAudit(Mirror mirror, Side side) {
    this.side = side;
    this.repairs = new Repairs(mirror, BUDGET_BYTES);
    this.mirror = mirror.watchedBy(this::note);
  }

  /**
   * Comes before the reads of each file. Nothing reads ahead here, so those of the last are over.
   */
  public void answerTo(CopyJudge fileJudge) {
    judge = fileJudge;
  }

  /** The other sides have audits of their own. */
  private void note(BadCopy copy) {
    if (copy.side().equals(side)
        && repairs.submit(copy, requireNonNull(judge))
        && copy.good() != null) {
      noteMended(copy.blob());
    }
  }

  private synchronized void noteMended(BlobId blob) {
    mended.add(new Repairs.Claim(requireNonNull(judge), blob));
  }

  /**
   * The blobs in which a read since the last call used bytes that this side lacked, or held
   * wrongly.
   */
  public synchronized Set<Repairs.Claim> takeMended() {
    Set<Repairs.Claim> taken = Set.copyOf(mended);
    mended.clear();
    return taken;
  }

  /** Writes what the reads so far have found to mend, and returns what their judges refused. */
  public Set<Repairs.Claim> mend() throws UnavailableException {
    Set<Repairs.Claim> refused = repairs.run();
    UnavailableException earlier = failure;
    if (earlier != null) {
      throw earlier;
    }
    return refused;
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    throw new UnavailableException("a scrub writes no new blobs");
  }

  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    if (mirror.sides().all().size() == 1) {
      return mirror.open(id, offsetBytes, lengthBytes);
    }
    if (restored.contains(id)) {
      noteMended(id);
    }
    try {
      return openHere(id, offsetBytes, lengthBytes);
    } catch (BlobMissingException e) {
      // Throws if no side has it.
      mirror.open(id, offsetBytes, lengthBytes).close();
      BadCopy missing = BadCopy.missing(side, id, offsetBytes, lengthBytes);
      return restore(missing)
          ? openHere(id, offsetBytes, lengthBytes)
          : mirror.open(id, offsetBytes, lengthBytes);
    }
  }

  /** Now and not later, so that the new copy is the one that is verified. */
  private boolean restore(BadCopy missing) {
    if (failure != null) {
      return false;
    }
    try {
      if (repairs.mend(requireNonNull(judge), missing)) {
        restored.add(missing.blob());
        noteMended(missing.blob());
      }
      return true;
    } catch (UnavailableException e) {
      failure = e;
      return false;
    }
  }

  private BlobReader openHere(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    try {
      return new Lenient(side.backend().open(id, offsetBytes, lengthBytes));
    } catch (UnavailableException e) {
      side.checkMarker();
      return new Lenient(null);
    }
  }

  @Override
  public Optional<byte[]> goodCopy(Extent where, Predicate<byte[]> check)
      throws UnavailableException {
    return mirror.goodCopy(where, check);
  }

  @Override
  public void checkMarker() throws UnavailableException {
    mirror.refresh();
    side.checkMarker();
  }

  /**
   * Gives zeros for what it cannot read. They fail verification, which has the range fetched from
   * another side, and written over here.
   */
  private final class Lenient implements BlobReader {
    private @Nullable BlobReader reader;

    Lenient(@Nullable BlobReader reader) {
      this.reader = reader;
    }

    @Override
    public void readFully(byte[] into, int offset, int length) throws UnavailableException {
      try {
        if (reader != null) {
          reader.readFully(into, offset, length);
          return;
        }
      } catch (BlobMissingException | UnavailableException e) {
        close();
        side.checkMarker();
      }
      Arrays.fill(into, offset, offset + length, (byte) 0);
    }

    @Override
    public void close() {
      if (reader != null) {
        reader.close();
        reader = null;
      }
    }
  }
}
