package io.sealgate.metadata.objects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sealgate.contract.Attributes;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.ListPartsRequest;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.ListUploadsRequest;
import io.sealgate.contract.ListUploadsResponse;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Part;
import io.sealgate.contract.Upload;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists open uploads and their parts. A volume that is gone has none. */
@Component
public final class UploadListing {
  private static final KeyWalk WALK =
      KeyWalk.overKeysAnd(
          "id", "uploads", "id, initiator, created_epoch_seconds, attributes, settings");
  private static final int MAX_PARTS = 10_000;

  // One statement, so that an upload that ends meanwhile is never shown without its parts.
  private static final String PARTS =
      """
      SELECT u.key, u.id, u.initiator, u.created_epoch_seconds, p.*,
             CASE WHEN row_number() OVER (ORDER BY p.number) = 1 THEN u.attributes END AS attributes,
             CASE WHEN row_number() OVER (ORDER BY p.number) = 1 THEN u.settings END AS settings
      FROM uploads u LEFT JOIN LATERAL (
        SELECT number, size_bytes, etag, modified_epoch_seconds, root, checksum, nonce FROM parts
        WHERE volume_id = :volume AND upload_serial = u.serial AND number > :after
        ORDER BY number LIMIT :rows) p ON true
      WHERE u.volume_id = :volume AND u.key = :key AND u.id = :id
        AND EXISTS (SELECT FROM volumes WHERE id = :volume)
      ORDER BY p.number
      """;

  private final JdbcClient jdbc;

  UploadListing(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public ListUploadsResponse list(ListUploadsRequest request) {
    KeyRange range = new KeyRange(request.getPrefix(), request.getDelimiter());
    String afterId = request.getAfterUploadId();
    KeyWalk.Page<Upload> page =
        WALK.page(
            jdbc,
            request.getVolumeId(),
            range,
            range.startAfter(
                request.getAfterKey(),
                afterId.isEmpty() ? null : (afterId + '\0').getBytes(UTF_8),
                new byte[0]),
            request.getLimit(),
            (row, index) -> listed(upload(row)));
    ListUploadsResponse.Builder response = ListUploadsResponse.newBuilder();
    String lastKey = request.getAfterKey();
    String lastId = afterId;
    for (KeyWalk.Entry<Upload> entry : page.entries()) {
      Upload upload = entry.item();
      if (upload != null) {
        lastKey = upload.getKey();
        lastId = upload.getId();
        response.addUploads(upload);
      } else {
        lastKey = requireNonNull(entry.commonPrefix());
        lastId = "";
        response.addCommonPrefixes(lastKey);
      }
    }
    if (page.truncated()) {
      response.setTruncated(true).setNextAfterKey(lastKey).setNextAfterUploadId(lastId);
    }
    return response.build();
  }

  public ListPartsResponse listParts(ListPartsRequest request) {
    int limit = request.getLimit();
    RequestException.check(
        limit >= 0 && limit <= MAX_PARTS, "The limit must be from 0 to " + MAX_PARTS + ".");
    ListPartsResponse.Builder response = ListPartsResponse.newBuilder();
    jdbc.sql(PARTS)
        .param("volume", request.getVolumeId())
        .param("key", request.getKeyBytes().toByteArray())
        .param("id", request.getUploadIdBytes().toByteArray())
        .param("after", request.getAfterNumber())
        .param("rows", limit == 0 ? 0 : limit + 1)
        .query(row -> {
          if (!response.hasUpload()) {
            response.setUpload(upload(row));
          }
          if (row.getObject("number") == null) {
            return;
          }
          if (response.getPartsCount() < limit) {
            response.addParts(part(row));
          } else {
            response.setTruncated(true);
          }
        });
    return response.build();
  }

  private static Upload listed(Upload upload) {
    Upload.Builder lean = upload.toBuilder();
    lean.getSettingsBuilder().clearAcl().clearTags();
    lean.getAttributesBuilder().clearPolicyHeaders();
    return lean.build();
  }

  private static Upload upload(ResultSet row) throws SQLException {
    return Upload.newBuilder()
        .setKey(Columns.utf8(row, "key"))
        .setId(Columns.utf8(row, "id"))
        .setInitiator(row.getString("initiator"))
        .setCreatedEpochSeconds(row.getLong("created_epoch_seconds"))
        .setAttributes(Columns.message(row, "attributes", Attributes.parser()))
        .setSettings(Columns.message(row, "settings", ObjectSettings.parser()))
        .build();
  }

  private static Part part(ResultSet row) throws SQLException {
    Part.Builder part =
        Part.newBuilder()
            .setNumber(row.getInt("number"))
            .setSizeBytes(row.getLong("size_bytes"))
            .setEtag(row.getString("etag"))
            .setModifiedEpochSeconds(row.getLong("modified_epoch_seconds"))
            .setRoot(Columns.bytes(row, "root"))
            .setNonce(Columns.bytes(row, "nonce"));
    Checksum checksum = Columns.message(row, "checksum", Checksum.parser());
    if (!checksum.equals(Checksum.getDefaultInstance())) {
      part.setChecksum(checksum);
    }
    return part.build();
  }
}
