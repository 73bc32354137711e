package io.sealgate.metadata.volumes;

import io.sealgate.contract.ChapSecrets;
import io.sealgate.contract.FindTargetsRequest;
import io.sealgate.contract.IscsiTarget;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.keys.MasterKey;
import io.sealgate.metadata.keys.MasterKey.Purpose;
import io.sealgate.metadata.keys.Secret;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The name and the CHAP credentials under which hosts find each block volume. */
@Component
public final class IscsiTargets {
  private static final String IQN_PREFIX = "iqn.2026-01.io.sealgate:";
  private static final String SELECT =
      """
      SELECT id, name, wrapped_chap_secret, wrapped_target_secret
      FROM volumes v, LATERAL (SELECT * FROM block_volumes WHERE volume_id = v.id LIMIT 1) b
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
        yield iqn.startsWith(IQN_PREFIX) ? named(iqn.substring(IQN_PREFIX.length())) : List.of();
      }
      case CHAP_USER -> named(request.getChapUser()).stream().filter(IscsiTarget::hasChap).toList();
      case WITHOUT_CHAP -> request.getWithoutChap() ? withoutChap() : List.of();
      case WHICH_NOT_SET ->
          throw new RequestException(Reason.INVALID, "Say which targets to find.");
    };
  }

  /** RFC 7143 forbids one secret for both directions. */
  void enableChap(long volumeId) {
    Secret secret = Secret.randomChapText();
    Secret targetSecret;
    do {
      targetSecret = Secret.randomChapText();
    } while (targetSecret.revealText().equals(secret.revealText()));
    String id = Long.toString(volumeId);
    jdbc.sql(
            """
            UPDATE block_volumes SET wrapped_chap_secret = ?, wrapped_target_secret = ?
            WHERE volume_id = ?
            """)
        .params(
            masterKey.wrap(Purpose.CHAP_SECRET, id, secret),
            masterKey.wrap(Purpose.CHAP_TARGET_SECRET, id, targetSecret),
            volumeId)
        .update();
  }

  /** Reads a row that has the volume's id, name and wrapped secrets. */
  IscsiTarget read(ResultSet row) throws SQLException {
    long volumeId = row.getLong("id");
    String name = row.getString("name");
    IscsiTarget.Builder target = IscsiTarget.newBuilder().setVolumeId(volumeId).setIqn(iqn(name));
    byte[] secret = row.getBytes("wrapped_chap_secret");
    if (secret != null) {
      byte[] targetSecret = row.getBytes("wrapped_target_secret");
      String id = Long.toString(volumeId);
      target.setChap(
          ChapSecrets.newBuilder()
              .setUser(name)
              .setSecret(masterKey.unwrap(Purpose.CHAP_SECRET, id, secret).revealText())
              .setTargetUser(target.getIqn())
              .setTargetSecret(
                  masterKey.unwrap(Purpose.CHAP_TARGET_SECRET, id, targetSecret).revealText()));
    }
    return target.build();
  }

  private List<IscsiTarget> named(String name) {
    return jdbc.sql(SELECT + "WHERE name = ?")
        .param(VolumeNames.searchable(name))
        .query((row, index) -> read(row))
        .list();
  }

  private List<IscsiTarget> withoutChap() {
    return jdbc.sql(SELECT + "WHERE kind = 'block' AND wrapped_chap_secret IS NULL ORDER BY name")
        .query((row, index) -> read(row))
        .list();
  }
}
