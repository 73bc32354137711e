package io.sealgate.metadata.volumes;

import io.sealgate.metadata.database.LeaseTerm;
import io.sealgate.metadata.database.Polling;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.keys.MasterKey;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.users.AccessFollower;
import java.sql.ResultSet;
import java.time.Duration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Gives each user with a right on a block volume a CHAP secret of their own, and takes it back. */
@Component
final class ChapAccounts implements AccessFollower {
  private record Missing(long id, long volumeId, String user, String name) {}

  // The owner logs in under the volume's name. No volume's name has an underscore.
  private static final String REMOVE_UNDUE =
      """
      DELETE FROM chap_accounts a USING volumes v
      WHERE v.id = a.volume_id AND ((a.name = v.name) <> (a.user_name = v.owner) OR NOT EXISTS (
        SELECT FROM rights r WHERE r.volume_id = a.volume_id AND r.user_name = a.user_name))
      """;

  private static final String MISSING =
      """
      WITH missing AS MATERIALIZED (
        SELECT nextval('chap_account_ids') AS id, b.volume_id, r.user_name
        FROM block_volumes b, LATERAL (
          SELECT DISTINCT user_name FROM rights WHERE volume_id = b.volume_id) r
        WHERE wrapped_target_secret IS NOT NULL AND %s AND NOT EXISTS (
          SELECT FROM chap_accounts a WHERE a.volume_id = b.volume_id AND a.user_name = r.user_name))
      SELECT m.*, CASE WHEN user_name = owner THEN name ELSE name || '_' || m.id END AS name
      FROM missing m JOIN volumes v ON v.id = m.volume_id FOR KEY SHARE OF v
      """;

  private static final String WITHDRAW =
      """
      UPDATE host_logins l SET withdrawn = true WHERE NOT withdrawn AND account_id <> 0 AND NOT EXISTS (
        SELECT FROM chap_rights a WHERE a.id = l.account_id AND usable AND (l.read_only OR NOT a.read_only))
      """;

  private static final String STILL_SERVED =
      """
      SELECT FROM host_logins JOIN block_volumes USING (volume_id, lease_token)
      WHERE withdrawn AND lease_in_use AND %s > clock_timestamp() LIMIT 1
      """
          .formatted(BlockRow.LEASE_END);

  private final JdbcClient jdbc;
  private final MasterKey masterKey;
  private final Duration patience;

  ChapAccounts(JdbcClient jdbc, MasterKey masterKey, LeaseTerm term) {
    this.jdbc = jdbc;
    this.masterKey = masterKey;
    this.patience = term.withMargin().multipliedBy(2);
  }

  /**
   * Belongs in the transaction that makes the volume. The target's own secret is for mutual CHAP.
   */
  void enable(long volumeId) {
    jdbc.sql("UPDATE block_volumes SET wrapped_target_secret = ? WHERE volume_id = ?")
        .params(
            masterKey.wrap(
                MasterKey.Purpose.CHAP_TARGET_SECRET,
                Long.toString(volumeId),
                Secret.randomChapText()),
            volumeId)
        .update();
    add(jdbc.sql(MISSING.formatted("b.volume_id = ?")).param(volumeId));
  }

  /** The next {@link #follow} makes a new one. Returns whether there was one. */
  boolean remove(long volumeId, String user) {
    return jdbc.sql("DELETE FROM chap_accounts WHERE volume_id = ? AND user_name = ?")
            .params(volumeId, user)
            .update()
        > 0;
  }

  @Override
  public void follow() {
    jdbc.sql(REMOVE_UNDUE).update();
    add(jdbc.sql(MISSING.formatted("true")));
    jdbc.sql(WITHDRAW).update();
  }

  private void add(JdbcClient.StatementSpec missing) {
    for (Missing account :
        missing
            .query((row, index) ->
                new Missing(
                    row.getLong("id"),
                    row.getLong("volume_id"),
                    row.getString("user_name"),
                    row.getString("name")))
            .list()) {
      jdbc.sql(
              "INSERT INTO chap_accounts (id, volume_id, user_name, name, wrapped_secret) VALUES (?, ?, ?, ?, ?)")
          .params(
              account.id(),
              account.volumeId(),
              account.user(),
              account.name(),
              masterKey.wrap(
                  MasterKey.Purpose.CHAP_SECRET,
                  Long.toString(account.id()),
                  Secret.randomChapText()))
          .update();
    }
  }

  @Override
  public void awaitCutOff() {
    if (!Polling.until(patience, () -> !jdbc.sql(STILL_SERVED).query(ResultSet::next))) {
      throw new RequestException(
          Reason.UNAVAILABLE,
          "The change was made, but a gateway is still ending an iSCSI login whose commands wait for storage.");
    }
  }
}
