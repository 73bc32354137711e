package io.sealgate.gateway.store;

import io.sealgate.contract.AmendObject;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.DeleteObject;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Part;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Reads and changes objects. Thread-safe; every call blocks. A change is durable when it returns.
 * After an {@link UnavailableException} it happens wholly or not at all, and before any later
 * change through this gateway.
 *
 * <p>Protobuf's default instances stand for "no precondition" and "no checksum".
 */
public interface ObjectStore {
  /** Starts content whose plaintext is not kept, such as a part's. */
  Draft draft(Volume volume) throws RefusedException, UnavailableException;

  /**
   * Starts the content of an object, and keeps its plaintext if the volume's policy says so.
   *
   * @param lengthBytes what is expected, or -1
   */
  default Draft draftObject(Volume volume, String key, long lengthBytes)
      throws RefusedException, UnavailableException {
    return draft(volume);
  }

  /**
   * Writes a range of the object to {@code sink}, in verified pieces of up to 64 KiB. The arrays
   * are reused, so the sink must copy what it keeps. What the sink throws is passed on.
   *
   * @throws DamagedException if the rest cannot be verified
   * @throws SupersededException if the object is no longer there to read
   * @throws UnavailableException if the backend or the metadata service is away
   */
  void read(
      Volume volume, ObjectEntry object, long offsetBytes, long lengthBytes, OutputStream sink)
      throws IOException;

  /**
   * Copies within a volume, moving no data. Refused with {@link Refusal#SOURCE_CHANGED} if the
   * source was replaced or deleted since its lookup.
   */
  CommitOutcome copy(Volume volume, ObjectEntry source, NewObject copy) throws IOException;

  /**
   * Changes one setting of that very version, or is refused with {@link Refusal#SOURCE_CHANGED}.
   */
  void amend(Volume volume, ObjectEntry object, AmendObject.Builder change)
      throws RefusedException, UnavailableException;

  /** Deletes up to 1,000 objects, present or not. Returns each one's outcome, in order. */
  List<CommitOutcome> delete(Volume volume, List<Deletion> deletions) throws UnavailableException;

  /** One object or version to delete. */
  record Deletion(String key, Precondition precondition, DeleteObject what) {}

  /** Returns the new upload's id. */
  String createUpload(
      Volume volume, String key, String initiator, Attributes attributes, ObjectSettings settings)
      throws RefusedException, UnavailableException;

  /**
   * Makes an object of one or more parts, in the order given, moving no data. Refused with {@link
   * Refusal#SOURCE_CHANGED} if one was uploaded again since it was listed.
   */
  CommitOutcome completeUpload(Volume volume, String uploadId, List<Part> parts, NewObject object)
      throws RefusedException, UnavailableException;

  void abortUpload(Volume volume, String key, String uploadId)
      throws RefusedException, UnavailableException;
}
