package io.sealgate.metadata.events;

import io.sealgate.contract.ReportDamageRequest;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.volumes.VolumeNames;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The record of reads that failed verification. */
@Component
public final class Events {
  /** On an object, the range is that of the latest failed read. */
  record Event(
      long id,
      String volume,
      String file,
      String cause,
      long offsetBytes,
      long lengthBytes,
      long count,
      Instant firstSeenAt,
      Instant lastSeenAt) {}

  private static final int MAX_LISTED = 10_000;

  /** With the longest key and root, this still fits in a row of the unique index. */
  static final int MAX_CAUSE_CHARACTERS = 300;

  private static final String RECORD =
      """
      INSERT INTO events AS old (volume_id, volume_name, key, root, cause, offset_bytes, length_bytes)
      SELECT v.id, v.name, o.key, o.root, left(:cause, :maxCause), :offset, :length
      FROM volumes v, objects o
      WHERE v.id = :volume AND o.volume_id = :volume AND o.key = :key AND o.root = :root
      ON CONFLICT (volume_id, key, root, cause) DO UPDATE SET
        count = old.count + 1, last_seen_at = greatest(old.last_seen_at, now()),
        offset_bytes = excluded.offset_bytes, length_bytes = excluded.length_bytes
      """;

  private final JdbcClient jdbc;

  Events(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** Returns false, and records nothing, unless the object still has the root that was read. */
  public boolean recordIfLive(ReportDamageRequest damage) {
    return jdbc.sql(RECORD)
            .param("volume", damage.getVolumeId())
            .param("key", damage.getKeyBytes().toByteArray())
            .param("root", damage.getRoot().toByteArray())
            .param("cause", damage.getCause().replace('\0', ' '))
            .param("maxCause", MAX_CAUSE_CHARACTERS)
            .param("offset", damage.getOffsetBytes())
            .param("length", damage.getLengthBytes())
            .update()
        > 0;
  }

  List<Event> newestFirst(@Nullable String volume, int limit, Caller caller) {
    RequestException.check(
        limit >= 1 && limit <= MAX_LISTED, "The limit must be from 1 to " + MAX_LISTED + ".");
    StringBuilder sql = new StringBuilder("SELECT * FROM events WHERE true");
    if (volume != null) {
      sql.append(" AND volume_name = :volume");
    }
    if (!caller.seesAll()) {
      // By id, since an earlier volume of the same name may have been someone else's.
      sql.append(
          " AND volume_id = ANY (ARRAY (SELECT volume_id FROM rights WHERE user_name = :user))");
    }
    return jdbc.sql(sql + " ORDER BY last_seen_at DESC, id DESC LIMIT :limit")
        .param("volume", volume == null ? "" : VolumeNames.searchable(volume))
        .param("user", caller.name())
        .param("limit", limit)
        .query((row, index) -> read(row))
        .list();
  }

  private static Event read(ResultSet row) throws SQLException {
    return new Event(
        row.getLong("id"),
        row.getString("volume_name"),
        Columns.utf8(row, "key"),
        row.getString("cause"),
        row.getLong("offset_bytes"),
        row.getLong("length_bytes"),
        row.getLong("count"),
        Columns.instant(row, "first_seen_at"),
        Columns.instant(row, "last_seen_at"));
  }
}
