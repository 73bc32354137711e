package io.sealgate.metadata.objects;

import static java.util.Objects.requireNonNull;

import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListObjectsResponse;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.metadata.database.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists a volume's objects. A volume that is gone has none. */
@Component
public final class ObjectListing {
  private static final KeyWalk WALK = KeyWalk.overObjects();

  private final JdbcClient jdbc;

  ObjectListing(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public ListObjectsResponse list(ListObjectsRequest request) {
    KeyRange range = new KeyRange(request.getPrefix(), request.getDelimiter());
    KeyWalk.Page<ObjectEntry> page =
        WALK.page(
            jdbc,
            request.getVolumeId(),
            range,
            range.startAfter(request.getAfter(), ""),
            request.getLimit(),
            (row, index) -> summary(row, Columns.utf8(row, "key")).build());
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

  static ObjectEntry.Builder summary(ResultSet row, String key) throws SQLException {
    return ObjectEntry.newBuilder()
        .setKey(key)
        .setSizeBytes(row.getLong("size_bytes"))
        .setEtag(row.getString("etag"))
        .setModifiedEpochSeconds(row.getLong("modified_epoch_seconds"));
  }
}
