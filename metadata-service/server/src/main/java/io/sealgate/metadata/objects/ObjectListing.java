package io.sealgate.metadata.objects;

import static java.util.Objects.requireNonNull;

import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListObjectsResponse;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.metadata.database.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists a volume's objects, or all their versions. A volume that is gone has none. */
@Component
public final class ObjectListing {
  /** The columns that {@link #summary} reads. */
  public static final String SUMMARY =
      "size_bytes, etag, modified_epoch_seconds, version, has_version_id, delete_marker, replaced_epoch_seconds, settings";

  private static final KeyWalk CURRENT = KeyWalk.overKeys("current_objects", SUMMARY);
  private static final KeyWalk VERSIONS = KeyWalk.overKeysAnd("version", "objects", SUMMARY);

  private final JdbcClient jdbc;

  ObjectListing(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public ListObjectsResponse list(ListObjectsRequest request) {
    KeyRange range = new KeyRange(request.getPrefix(), request.getDelimiter());
    KeyWalk.Page<ObjectEntry> page =
        (request.getAllVersions() ? VERSIONS : CURRENT)
            .page(
                jdbc,
                request.getVolumeId(),
                range,
                range.startAfter(request.getAfter(), nextVersion(request), Long.MIN_VALUE),
                request.getLimit(),
                (row, index) -> listed(row));
    ListObjectsResponse.Builder response = ListObjectsResponse.newBuilder();
    String last = request.getAfter();
    for (KeyWalk.Entry<ObjectEntry> entry : page.entries()) {
      ObjectEntry object = entry.item();
      if (object != null) {
        last = object.getKey();
        response.addObjects(object);
      } else {
        last = requireNonNull(entry.commonPrefix());
        response.addCommonPrefixes(last);
      }
    }
    if (page.truncated()) {
      response.setTruncated(true).setNextAfter(last);
    }
    return response.build();
  }

  private @Nullable Long nextVersion(ListObjectsRequest request) {
    if (!request.hasAfterVersion()) {
      return null;
    }
    if (request.getAfterVersion() != 0) {
      return request.getAfterVersion() + 1;
    }
    return jdbc.sql("SELECT null_version_of(?, ?) + 1")
        .params(request.getVolumeId(), request.getAfterBytes().toByteArray())
        .query(Long.class)
        .single();
  }

  private static ObjectEntry listed(ResultSet row) throws SQLException {
    ObjectEntry.Builder entry = summary(row, Columns.utf8(row, "key"));
    if (entry.hasSettings()) {
      entry.getSettingsBuilder().clearAcl().clearTags();
    }
    return entry.build();
  }

  public static ObjectEntry.Builder summary(ResultSet row, String key) throws SQLException {
    ObjectEntry.Builder entry =
        ObjectEntry.newBuilder()
            .setKey(key)
            .setSizeBytes(row.getLong("size_bytes"))
            .setEtag(row.getString("etag"))
            .setModifiedEpochSeconds(row.getLong("modified_epoch_seconds"))
            .setVersion(row.getLong("version"))
            .setHasVersionId(row.getBoolean("has_version_id"))
            .setDeleteMarker(row.getBoolean("delete_marker"))
            .setNoncurrent(row.getObject("replaced_epoch_seconds") != null);
    ObjectSettings settings = Columns.message(row, "settings", ObjectSettings.parser());
    return settings.getSerializedSize() == 0 ? entry : entry.setSettings(settings);
  }
}
