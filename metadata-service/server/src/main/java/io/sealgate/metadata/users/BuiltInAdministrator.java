package io.sealgate.metadata.users;

import io.sealgate.metadata.access.Role;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.keys.MasterKey;
import io.sealgate.metadata.keys.Secret;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The administrator that a deployment starts with, and the credentials that client.env holds. */
public record BuiltInAdministrator(AccessKey accessKey, Secret token) {
  /** Belongs in the transaction that makes the deployment. */
  public static BuiltInAdministrator create(JdbcClient jdbc, MasterKey masterKey) {
    AuditLog audit = new AuditLog(jdbc);
    audit.record(
        UserChanges.insert(
            jdbc, Users.BUILT_IN, Role.ADMINISTRATOR, /* canCreateVolumes= */ true, ""));
    AccessKey key = AccessKeys.generate();
    audit.record(
        new AccessKeys(jdbc, masterKey).insert(key, Users.BUILT_IN, null, /* builtIn= */ true, ""));
    ApiToken token = ApiToken.generate();
    audit.record(
        new ApiTokens(jdbc)
            .insert(token, Users.BUILT_IN, ApiTokens.Origin.BUILT_IN, "client.env", null, ""));
    return new BuiltInAdministrator(key, token.secret());
  }
}
