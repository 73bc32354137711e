package io.sealgate.metadata.commits;

import com.google.protobuf.ByteString;
import io.sealgate.contract.CreateUpload;
import io.sealgate.contract.PutPart;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.garbage.ReferenceChanges;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads and changes uploads and parts at once, under the lock that a batch holds on their key. */
final class UploadRows {

  record OpenUpload(ObjectAddress address, ByteString id, long serial) {}

  private final JdbcClient jdbc;
  private final UploadQuota quota;
  private final ReferenceChanges references;
  private final long nowEpochSeconds;

  UploadRows(
      JdbcClient jdbc, UploadQuota quota, ReferenceChanges references, long nowEpochSeconds) {
    this.jdbc = jdbc;
    this.quota = quota;
    this.references = references;
    this.nowEpochSeconds = nowEpochSeconds;
  }

  boolean hasRoom(long volumeId) {
    return quota.admit(volumeId);
  }

  /** Returns false if the key already has an upload with that id. */
  boolean create(ObjectAddress address, CreateUpload upload) {
    return jdbc.sql(
                """
                INSERT INTO uploads (volume_id, key, id, initiator, attributes, created_epoch_seconds)
                VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
                """)
            .params(
                address.volumeId(),
                address.keyBytes(),
                upload.getUploadIdBytes().toByteArray(),
                upload.getInitiator(),
                upload.getAttributes().toByteArray(),
                nowEpochSeconds)
            .update()
        > 0;
  }

  Optional<OpenUpload> find(ObjectAddress address, ByteString id) {
    return jdbc.sql("SELECT serial FROM uploads WHERE volume_id = ? AND key = ? AND id = ?")
        .params(address.volumeId(), address.keyBytes(), id.toByteArray())
        .query((row, index) -> new OpenUpload(address, id, row.getLong(1)))
        .optional();
  }

  /** By part number. */
  Map<Integer, StoredContent> parts(OpenUpload upload) {
    Map<Integer, StoredContent> parts = new HashMap<>();
    jdbc.sql(
            "SELECT number, %s FROM parts WHERE volume_id = ? AND upload_serial = ?"
                .formatted(StoredContent.COLUMNS))
        .params(upload.address().volumeId(), upload.serial())
        .query(row -> {
          parts.put(row.getInt("number"), StoredContent.read(row));
        });
    return parts;
  }

  void putPart(OpenUpload upload, PutPart part, StoredContent content) {
    deleteParts(upload, part.getNumber(), part.getNumber());
    jdbc.sql(
            """
            INSERT INTO parts
              (volume_id, upload_serial, number, etag, checksum, modified_epoch_seconds, %s)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """
                .formatted(StoredContent.COLUMNS))
        .params(
            upload.address().volumeId(),
            upload.serial(),
            part.getNumber(),
            part.getEtag(),
            part.getChecksum().toByteArray(),
            nowEpochSeconds,
            content.root().toByteArray(),
            content.sizeBytes(),
            BlobId.pack(content.blobs()),
            content.integrityBytes(),
            content.assessedBytes(),
            content.randomBytes(),
            content.sealing(),
            content.epochs().toByteArray())
        .update();
    references.retain(content.blobs());
  }

  /** Deletes the upload and all its parts. */
  void end(OpenUpload upload) {
    deleteParts(upload, 1, Integer.MAX_VALUE);
    jdbc.sql("DELETE FROM uploads WHERE volume_id = ? AND key = ? AND id = ?")
        .params(upload.address().volumeId(), upload.address().keyBytes(), upload.id().toByteArray())
        .update();
  }

  private void deleteParts(OpenUpload upload, int firstNumber, int lastNumber) {
    jdbc.sql(
            """
            DELETE FROM parts WHERE volume_id = ? AND upload_serial = ? AND number BETWEEN ? AND ?
            RETURNING blobs
            """)
        .params(upload.address().volumeId(), upload.serial(), firstNumber, lastNumber)
        .query(row -> {
          references.release(BlobId.unpack(row.getBytes(1)));
        });
  }
}
