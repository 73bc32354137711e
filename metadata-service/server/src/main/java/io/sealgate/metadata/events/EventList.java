package io.sealgate.metadata.events;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.volumes.VolumeNames;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Shows integrity events to those who may see them, and notes which have been dealt with. */
@Component
public final class EventList {
  private static final int MAX_LISTED = 10_000;
  private static final int MAX_ACKNOWLEDGED = 1000;
  private static final String OPEN = "count > acknowledged_count";

  private static final String SELECT =
      """
      SELECT e.*, coalesce((
          SELECT e.root IS NULL OR e.root = (
            SELECT root FROM objects WHERE volume_id = v.id AND key = e.key
              AND version >= coalesce(e.version, -9e18::bigint) ORDER BY version LIMIT 1)
          FROM volumes v WHERE v.id = e.volume_id), false) AS live
      FROM events e
      """;

  private static final String ACKNOWLEDGE =
      """
      UPDATE events SET acknowledged_count = count, acknowledged_by = ?, acknowledged_at = now()
      WHERE id = ANY (ARRAY (
        SELECT id FROM events WHERE id = ANY (?::bigint[]) AND %s ORDER BY id FOR NO KEY UPDATE))
      RETURNING volume_name, id
      """
          .formatted(OPEN);

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final AuditLog audit;

  EventList(JdbcClient jdbc, Transactions transactions, AuditLog audit) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.audit = audit;
  }

  public long countOpen(Caller caller) {
    return jdbc.sql("SELECT count(*) FROM events WHERE " + OPEN + visibleTo(caller))
        .param("user", caller.name())
        .query(Long.class)
        .single();
  }

  List<Event> newestFirst(
      @Nullable String volume, @Nullable String state, int limit, Caller caller) {
    RequestException.check(
        limit >= 1 && limit <= MAX_LISTED, "The limit must be from 1 to " + MAX_LISTED + ".");
    String conditions =
        inState(state) + (volume == null ? "" : " AND volume_name = :volume") + visibleTo(caller);
    return jdbc.sql(
            SELECT + "WHERE " + conditions + " ORDER BY last_seen_at DESC, id DESC LIMIT :limit")
        .param("volume", volume == null ? "" : VolumeNames.searchable(volume))
        .param("user", caller.name())
        .param("limit", limit)
        .query((row, index) -> Event.read(row))
        .list();
  }

  /** All of them or none. One that is acknowledged already stays as it is. */
  List<Event> acknowledge(List<@Nullable Long> wanted, Caller caller) {
    RequestException.checkField(
        "ids",
        !wanted.isEmpty()
            && wanted.size() <= MAX_ACKNOWLEDGED
            && wanted.stream().allMatch(Objects::nonNull),
        "Give the ids of 1 to " + MAX_ACKNOWLEDGED + " events.");
    long[] ids = wanted.stream().mapToLong(id -> requireNonNull(id)).distinct().toArray();
    return transactions.run(() -> {
      ListMultimap<String, Long> byVolume = ArrayListMultimap.create();
      jdbc.sql(ACKNOWLEDGE)
          .param(caller.name())
          .param(ids)
          .query(row -> {
            byVolume.put(row.getString(1), row.getLong(2));
          });
      List<Event> events =
          jdbc.sql(SELECT + "WHERE e.id = ANY (?::bigint[]) ORDER BY e.id")
              .param(ids)
              .query((row, index) -> Event.read(row))
              .list();
      for (long id : ids) {
        if (events.stream().noneMatch(event -> event.id() == id)) {
          throw new RequestException(Reason.NOT_FOUND, "ids", "There is no event " + id + ".");
        }
      }
      byVolume
          .asMap()
          .forEach((volume, some) ->
              audit.record(
                  Act.by(caller.name(), "event.acknowledge").onVolume(volume).with("ids", some)));
      return events;
    });
  }

  private static String inState(@Nullable String state) {
    return switch (state) {
      case null -> "true";
      case "open" -> OPEN;
      case "acknowledged" -> "NOT " + OPEN;
      default ->
          throw new RequestException(Reason.INVALID, "The state must be open or acknowledged.");
    };
  }

  /** By id, since an earlier volume of the same name may have been someone else's. */
  private static String visibleTo(Caller caller) {
    return caller.seesAll()
        ? ""
        : " AND volume_id = ANY (ARRAY (SELECT volume_id FROM rights WHERE user_name = :user))";
  }
}
