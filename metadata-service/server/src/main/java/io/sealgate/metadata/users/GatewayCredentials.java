package io.sealgate.metadata.users;

import io.sealgate.contract.GetCredentialRequest;
import io.sealgate.contract.GetCredentialResponse;
import io.sealgate.contract.User;
import io.sealgate.metadata.access.Rights;
import io.sealgate.metadata.access.Role;
import io.sealgate.metadata.gateways.GatewaySync;
import io.sealgate.metadata.gateways.Reporters;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Tells gateways, for a few seconds at a time, whose an access key is and what they may do. */
@Component
public final class GatewayCredentials {

  private static final String STORED_KEYS = "access_keys";

  private final JdbcClient jdbc;
  private final AccessKeys accessKeys;
  private final Rights rights;
  private final Reporters reporters;
  private final RelayKeys relayKeys;

  GatewayCredentials(
      JdbcClient jdbc,
      AccessKeys accessKeys,
      Rights rights,
      Reporters reporters,
      RelayKeys relayKeys) {
    this.relayKeys = relayKeys;
    this.jdbc = jdbc;
    this.accessKeys = accessKeys;
    this.rights = rights;
    this.reporters = reporters;
  }

  public GetCredentialResponse lease(GetCredentialRequest request) {
    reporters.keepCalling(request.getReporter());
    String id = AccessKeys.searchable(request.getAccessKeyId());
    return jdbc.sql(usableIn(tableOf(id)))
        .params(GatewaySync.CREDENTIAL_LEASE.toMillis(), id)
        .query((row, index) -> read(row))
        .optional()
        .flatMap(answer -> complete(answer, id))
        .orElse(GetCredentialResponse.getDefaultInstance());
  }

  /**
   * The key is read last: if it is still there, the rights are not those of some later namesake.
   */
  private Optional<GetCredentialResponse> complete(
      GetCredentialResponse.Builder answer, String id) {
    User.Builder user = answer.getUserBuilder();
    if (!user.getAdministrator() && !user.getAuditor()) {
      user.putAllRights(rights.of(user.getName())).addAllFiles(rights.filesOf(user.getName()));
    }
    return find(id).map(key -> answer.setSecretAccessKey(key.secret().revealText()).build());
  }

  private Optional<AccessKey> find(String id) {
    String table = tableOf(id);
    if (table.equals(STORED_KEYS)) {
      return accessKeys.find(id);
    }
    return jdbc.sql("SELECT FROM " + table + " WHERE id = ?").param(id).query(ResultSet::next)
        ? Optional.of(relayKeys.of(id))
        : Optional.empty();
  }

  private static String usableIn(String table) {
    return """
    SELECT u.name, u.serial, u.role, u.can_create_volumes,
           least(?, ceil(extract(epoch FROM k.expires_at - now()) * 1000))::bigint AS valid_millis
    FROM %s k JOIN users u ON u.name = k.user_name
    WHERE k.id = ? AND NOT u.disabled AND coalesce(k.expires_at > now(), true)
    """
        .formatted(table);
  }

  private static String tableOf(String id) {
    if (id.startsWith(RelayKeys.LINK_ID_PREFIX)) {
      return "share_links";
    }
    return id.startsWith(ApiToken.ID_PREFIX) ? "api_tokens" : STORED_KEYS;
  }

  private static GetCredentialResponse.Builder read(ResultSet row) throws SQLException {
    Role role = Role.named(row.getString("role"));
    return GetCredentialResponse.newBuilder()
        .setValidMillis(row.getLong("valid_millis"))
        .setUser(
            User.newBuilder()
                .setName(row.getString("name"))
                .setId(row.getLong("serial"))
                .setAdministrator(role == Role.ADMINISTRATOR)
                .setAuditor(role == Role.AUDITOR)
                .setCanCreateVolumes(row.getBoolean("can_create_volumes")));
  }
}
