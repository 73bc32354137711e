package io.sealgate.metadata.commits;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.CreateUpload;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.PutPart;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.metadata.garbage.ReferenceChanges;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads and changes uploads and parts at once, under the lock that a batch holds on their key. */
final class UploadRows {

  record OpenUpload(ObjectAddress address, ByteString id, long serial) {}

  record StoredPart(StoredContent content, Checksum checksum) {}

  private final JdbcClient jdbc;
  private final UsageChanges usage;
  private final ReferenceChanges references;
  private final long nowEpochSeconds;

  UploadRows(
      JdbcClient jdbc, ReferenceChanges references, UsageChanges usage, long nowEpochSeconds) {
    this.jdbc = jdbc;
    this.usage = usage;
    this.references = references;
    this.nowEpochSeconds = nowEpochSeconds;
  }

  /** Returns false if the key already has an upload with that id. */
  boolean create(ObjectAddress address, CreateUpload upload, ObjectSettings settings) {
    return jdbc.sql(
                """
                INSERT INTO uploads (volume_id, key, id, initiator, attributes, settings, created_epoch_seconds)
                VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
                """)
            .params(
                address.volumeId(),
                address.keyBytes(),
                upload.getUploadIdBytes().toByteArray(),
                upload.getInitiator(),
                upload.getAttributes().toByteArray(),
                settings.toByteArray(),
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

  /** 0 if there is no such part. */
  long partBytes(OpenUpload upload, int number) {
    return jdbc.sql(
            "SELECT size_bytes FROM parts WHERE volume_id = ? AND upload_serial = ? AND number = ?")
        .params(upload.address().volumeId(), upload.serial(), number)
        .query(Long.class)
        .optional()
        .orElse(0L);
  }

  /** By part number. */
  Map<Integer, StoredPart> parts(OpenUpload upload) {
    Map<Integer, StoredPart> parts = new HashMap<>();
    jdbc.sql(
            "SELECT number, checksum, %s FROM parts WHERE volume_id = ? AND upload_serial = ?"
                .formatted(StoredContent.COLUMNS))
        .params(upload.address().volumeId(), upload.serial())
        .query(row -> {
          parts.put(
              row.getInt("number"),
              new StoredPart(
                  StoredContent.read(row), Columns.message(row, "checksum", Checksum.parser())));
        });
    return parts;
  }

  void putPart(OpenUpload upload, PutPart part, StoredContent content) {
    deleteParts(upload, part.getNumber(), part.getNumber());
    jdbc.sql(
            """
            INSERT INTO parts
              (volume_id, upload_serial, number, etag, checksum, nonce, modified_epoch_seconds, %s)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            """
                .formatted(StoredContent.COLUMNS))
        .params(
            upload.address().volumeId(),
            upload.serial(),
            part.getNumber(),
            part.getEtag(),
            part.getChecksum().toByteArray(),
            part.getNonce().toByteArray(),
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
    usage.add(upload.address().volumeId(), content.sizeBytes());
  }

  /** Deletes the upload and all its parts. Returns how many those were. */
  int end(OpenUpload upload) {
    jdbc.sql("DELETE FROM uploads WHERE volume_id = ? AND key = ? AND id = ?")
        .params(upload.address().volumeId(), upload.address().keyBytes(), upload.id().toByteArray())
        .update();
    return deleteParts(upload, 1, Integer.MAX_VALUE);
  }

  private int deleteParts(OpenUpload upload, int firstNumber, int lastNumber) {
    long volumeId = upload.address().volumeId();
    List<Long> sizes =
        jdbc.sql(
                """
                DELETE FROM parts WHERE volume_id = ? AND upload_serial = ? AND number BETWEEN ? AND ?
                RETURNING blobs, size_bytes
                """)
            .params(volumeId, upload.serial(), firstNumber, lastNumber)
            .query((row, index) -> {
              references.release(BlobId.unpack(row.getBytes(1)));
              return row.getLong(2);
            })
            .list();
    sizes.forEach(sizeBytes -> usage.add(volumeId, -sizeBytes));
    return sizes.size();
  }
}
