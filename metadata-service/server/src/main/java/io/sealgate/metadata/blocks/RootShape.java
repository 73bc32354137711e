package io.sealgate.metadata.blocks;

import com.google.protobuf.ByteString;
import io.sealgate.contract.HeldBlob;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.garbage.BlobId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Judges a request to move a root by itself. */
final class RootShape {
  private static final int MAX_ROOT_BYTES = 192;
  private static final long MAX_TOTAL = 1L << 60;

  /** For what is added up: far above any real blob or commit, and far below an overflow. */
  private static final long MAX_SUMMAND = 1L << 44;

  private RootShape() {}

  static void check(MoveRootRequest move) {
    RequestException.check(
        move.getRoot().size() <= MAX_ROOT_BYTES, "The root must have at most 192 bytes.");
    RequestException.check(
        within(move.getMappedBytes(), MAX_TOTAL)
            && within(move.getIntegrityBytes(), MAX_TOTAL)
            && within(move.getCounterIntervals(), MAX_TOTAL)
            && within(move.getAssessedBytes(), MAX_SUMMAND)
            && within(move.getRandomBytes(), MAX_SUMMAND),
        "A figure is negative or too large.");
    checkBlobs(move.getAddedList());
    checkBlobs(move.getGrownList());
    move.getDroppedList().forEach(RootShape::checkId);
  }

  private static void checkBlobs(List<HeldBlob> blobs) {
    Set<ByteString> seen = new HashSet<>();
    for (HeldBlob blob : blobs) {
      checkId(blob.getId());
      RequestException.check(
          within(blob.getLengthBytes(), MAX_SUMMAND), "A blob's length is negative or too large.");
      RequestException.check(seen.add(blob.getId()), "A blob is listed twice.");
    }
  }

  private static void checkId(ByteString id) {
    RequestException.check(id.size() == BlobId.BYTES, "A blob's id must have 24 bytes.");
  }

  private static boolean within(long value, long most) {
    return value >= 0 && value <= most;
  }
}
