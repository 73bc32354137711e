package io.sealgate.metadata.commits;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.database.Pipeline;
import io.sealgate.metadata.garbage.ReferenceChanges;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One transaction's changes to objects and uploads, with all that must change along with them. */
public final class Edit {
  private static final int MOST_BLOBS = 30_000;

  final ReferenceChanges references;
  final UsageChanges usage;
  final ObjectRows objects;
  final UploadRows uploads;

  private final JdbcClient jdbc;

  Edit(JdbcClient jdbc, ObjectRows objects, ReferenceChanges references, UsageChanges usage) {
    this.jdbc = jdbc;
    this.objects = objects;
    this.references = references;
    this.usage = usage;
    uploads = new UploadRows(jdbc, references, usage, objects.now().getEpochSecond());
  }

  /** False for one that was deleted: what it held is the garbage collector's. */
  public boolean hasVolume(long volumeId) {
    return objects.volumes().containsKey(volumeId);
  }

  /** If so, further changes must wait for another transaction, to keep this one short and small. */
  public boolean isFull() {
    return objects.blobsRead() + references.blobCount() > MOST_BLOBS;
  }

  /** As a delete that names no version. */
  public void deleteCurrent(ObjectAddress address) {
    objects.deleteCurrent(address);
  }

  /** Takes only the row at that very place, and leaves one that is locked. */
  public void removeVersion(ObjectAddress address, long version) {
    objects
        .find(address, version)
        .filter(found -> found.version == version)
        .ifPresent(
            found -> objects.removeUnlessLocked(address, found, /* bypassGovernance= */ false));
  }

  /** Returns how many parts it had. */
  public int abortUpload(ObjectAddress address, ByteString id) {
    return uploads.find(address, id).map(uploads::end).orElse(0);
  }

  /** For a transaction that has nothing to send along. */
  public void send() {
    Pipeline writes = new Pipeline();
    writeTo(writes, 0, /* reader= */ null);
    writes.send(jdbc);
  }

  /** Spares the read leases of {@code reader}, whose own changes these are. */
  void writeTo(Pipeline writes, long writer, @Nullable Long reader) {
    objects.writeTo(writes, reader);
    usage.writeTo(writes, writer);
    references.writeTo(writes);
    objects.writeConsequencesTo(writes);
  }
}
