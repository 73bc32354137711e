package io.sealgate.metadata.links;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.browsing.ObjectName;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.garbage.Chore;
import io.sealgate.metadata.users.AccessFollower;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of share links. A gateway honours a link's key only while its row is there. */
@Component
final class ShareLinks implements AccessFollower, Chore {
  private static final int MOST_FOR_A_USER = 1000;
  private static final Pattern ID = Pattern.compile("[A-Z0-9]{20}");

  private static final String LIVE =
      """
      SELECT l.*, v.name AS volume FROM share_links l JOIN volumes v ON v.id = l.volume_id
      WHERE expires_at > now() AND (:seesAll OR :caller IN (l.user_name, v.owner))
      """;

  private static final String END_UNENTITLED =
      """
      DELETE FROM share_links l WHERE %s AND NOT EXISTS (
        SELECT FROM users u WHERE u.name = l.user_name AND NOT disabled AND role <> 'auditor'
          AND (role = 'administrator'
            OR EXISTS (SELECT FROM rights r WHERE r.user_name = l.user_name AND r.volume_id = l.volume_id)
            OR EXISTS (SELECT FROM file_grants g
                       WHERE (g.user_name, g.volume_id, g.key) = (l.user_name, l.volume_id, l.key))))
      """;

  private static final String FORGET_EXPIRED =
      """
      DELETE FROM share_links WHERE id = ANY (ARRAY (
        SELECT id FROM share_links WHERE expires_at <= now() LIMIT 2000 FOR UPDATE SKIP LOCKED))
      """;

  private final JdbcClient jdbc;

  ShareLinks(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** People must be held. */
  ShareLink insert(String id, ObjectName object, Duration life, Caller maker) {
    long held =
        jdbc.sql("SELECT count(*) FROM share_links WHERE user_name = ? AND expires_at > now()")
            .param(maker.name())
            .query(Long.class)
            .single();
    if (held >= MOST_FOR_A_USER) {
      throw new RequestException(
          Reason.CONFLICT, "A user can have at most 1,000 share links: revoke one first.");
    }
    jdbc.sql(
            """
            INSERT INTO share_links (id, user_name, volume_id, key, version_id, expires_at)
            SELECT ?, u.name, v.id, ?, ?::text, now() + ? * interval '1 second'
            FROM users u, volumes v WHERE u.name = ? AND v.id = ? FOR KEY SHARE OF v
            """)
        .params(id, object.key().getBytes(UTF_8))
        .param(object.versionId())
        .params(life.toSeconds(), maker.name(), object.volume().getId())
        .update();
    // A revoke may have come since the gateway was asked.
    jdbc.sql(END_UNENTITLED.formatted("id = ?")).param(id).update();
    return find(id, maker)
        .orElseThrow(() -> new RequestException(Reason.FORBIDDEN, "You may not read this object."));
  }

  /** A member sees their own, and all on the volumes that they own. */
  List<ShareLink> list(Caller caller) {
    return select("true", caller).query((row, index) -> read(row)).list();
  }

  List<ShareLink> list(Volume volume, Caller caller) {
    return select("l.volume_id = :volume", caller)
        .param("volume", volume.getId())
        .query((row, index) -> read(row))
        .list();
  }

  /** Whoever sees a link may revoke it, auditors apart. */
  ShareLink delete(String id, Caller caller) {
    ShareLink link =
        find(id, caller)
            .orElseThrow(
                () -> new RequestException(Reason.NOT_FOUND, "There is no such share link."));
    jdbc.sql("DELETE FROM share_links WHERE id = ?").param(id).update();
    return link;
  }

  /** Gateways would refuse these anyway, but only until their makers were given access again. */
  @Override
  public void follow() {
    jdbc.sql(END_UNENTITLED.formatted("expires_at > now()")).update();
  }

  @Override
  public void doSome() {
    jdbc.sql(FORGET_EXPIRED).update();
  }

  private Optional<ShareLink> find(String id, Caller caller) {
    return select("l.id = :id", caller)
        .param("id", ID.matcher(id).matches() ? id : "")
        .query((row, index) -> read(row))
        .optional();
  }

  private JdbcClient.StatementSpec select(String condition, Caller caller) {
    return jdbc.sql(LIVE + "AND " + condition + " ORDER BY l.created_at DESC, l.id")
        .param("seesAll", caller.seesAll())
        .param("caller", caller.name());
  }

  private static ShareLink read(ResultSet row) throws SQLException {
    return new ShareLink(
        row.getString("id"),
        row.getString("volume"),
        Columns.utf8(row, "key"),
        row.getString("version_id"),
        row.getString("user_name"),
        Columns.instant(row, "created_at"),
        Columns.instant(row, "expires_at"));
  }
}
