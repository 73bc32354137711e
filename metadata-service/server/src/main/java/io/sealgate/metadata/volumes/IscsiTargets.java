package io.sealgate.metadata.volumes;

import io.sealgate.contract.ChapSecrets;
import io.sealgate.contract.FindTargetsRequest;
import io.sealgate.contract.IscsiTarget;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.keys.MasterKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The name and the CHAP credentials under which hosts find each block volume. */
@Component
public final class IscsiTargets {
  private static final String IQN_PREFIX = "iqn.2026-01.io.sealgate:";
  private static final Pattern ACCOUNT_NAME = Pattern.compile("[a-z0-9._-]{1,100}");

  private static final String SELECT =
      """
      SELECT v.id, v.name, b.wrapped_target_secret, a.id AS account, a.name AS account_name,
             a.wrapped_secret, a.read_only
      FROM volumes v JOIN block_volumes b ON b.volume_id = v.id
        LEFT JOIN chap_rights a ON a.volume_id = v.id
      WHERE kind = 'block' AND
      """;

  private final JdbcClient jdbc;
  private final MasterKey masterKey;

  IscsiTargets(JdbcClient jdbc, MasterKey masterKey) {
    this.jdbc = jdbc;
    this.masterKey = masterKey;
  }

  public static String iqn(String volumeName) {
    return IQN_PREFIX + volumeName;
  }

  public List<IscsiTarget> find(FindTargetsRequest request) {
    return switch (request.getWhichCase()) {
      case IQN -> {
        // iSCSI names compare in lower case (RFC 3722).
        String iqn = request.getIqn().toLowerCase(Locale.ROOT);
        String name = iqn.startsWith(IQN_PREFIX) ? iqn.substring(IQN_PREFIX.length()) : "";
        yield where(
            "v.name = ? AND coalesce(a.user_name = owner, true)", VolumeNames.searchable(name));
      }
      case CHAP_USER ->
          ACCOUNT_NAME.matcher(request.getChapUser()).matches()
              ? where("a.name = ? AND usable", request.getChapUser())
              : List.of();
      case WITHOUT_CHAP ->
          request.getWithoutChap()
              ? where("wrapped_target_secret IS NULL ORDER BY v.name")
              : List.of();
      case WHICH_NOT_SET ->
          throw new RequestException(RequestException.Reason.INVALID, "Say which targets to find.");
    };
  }

  /** The volume as that user logs in to it. Empty if it has CHAP, and they have no secret. */
  Optional<IscsiTarget> forUser(long volumeId, String user) {
    return where("v.id = ? AND (wrapped_target_secret IS NULL OR a.user_name = ?)", volumeId, user)
        .stream()
        .findAny();
  }

  private List<IscsiTarget> where(String condition, Object... values) {
    return jdbc.sql(SELECT + condition).params(values).query((row, index) -> read(row)).list();
  }

  private IscsiTarget read(ResultSet row) throws SQLException {
    long volumeId = row.getLong("id");
    IscsiTarget.Builder target =
        IscsiTarget.newBuilder().setVolumeId(volumeId).setIqn(iqn(row.getString("name")));
    byte[] targetSecret = row.getBytes("wrapped_target_secret");
    if (targetSecret != null) {
      long account = row.getLong("account");
      target.setChap(
          ChapSecrets.newBuilder()
              .setAccount(account)
              .setReadOnly(row.getBoolean("read_only"))
              .setUser(row.getString("account_name"))
              .setSecret(
                  unwrap(MasterKey.Purpose.CHAP_SECRET, account, row.getBytes("wrapped_secret")))
              .setTargetUser(target.getIqn())
              .setTargetSecret(
                  unwrap(MasterKey.Purpose.CHAP_TARGET_SECRET, volumeId, targetSecret)));
    }
    return target.build();
  }

  private String unwrap(MasterKey.Purpose purpose, long id, byte[] wrapped) {
    return masterKey.unwrap(purpose, Long.toString(id), wrapped).revealText();
  }
}
