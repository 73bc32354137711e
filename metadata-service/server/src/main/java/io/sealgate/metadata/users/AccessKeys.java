package io.sealgate.metadata.users;

import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.keys.MasterKey;
import io.sealgate.metadata.keys.MasterKey.Purpose;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.keys.Secret;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** S3 access keys. Checking a signature takes the secret itself, so it is wrapped, not hashed. */
@Component
public final class AccessKeys {
  private static final Pattern ID = Pattern.compile("[A-Z0-9]{20}");

  private final JdbcClient jdbc;
  private final MasterKey masterKey;

  public AccessKeys(JdbcClient jdbc, MasterKey masterKey) {
    this.jdbc = jdbc;
    this.masterKey = masterKey;
  }

  public AccessKey create(String userName) {
    Account user = new Users(jdbc).require(userName, Reason.NOT_FOUND);
    String id = "SG" + Randomness.text(Randomness.CAPITALS_AND_DIGITS, 18);
    Secret secret = Secret.randomText();
    jdbc.sql("INSERT INTO access_keys (id, user_name, wrapped_secret) VALUES (?, ?, ?)")
        .params(id, userName, masterKey.wrap(Purpose.ACCESS_KEY_SECRET, id, secret))
        .update();
    return new AccessKey(id, secret, user);
  }

  public Optional<AccessKey> find(String id) {
    if (!ID.matcher(id).matches()) {
      return Optional.empty();
    }
    return jdbc.sql(
            """
            SELECT u.*, k.wrapped_secret FROM access_keys k JOIN users u ON u.name = k.user_name
            WHERE k.id = ?
            """)
        .param(id)
        .query((row, index) ->
            new AccessKey(
                id,
                masterKey.unwrap(Purpose.ACCESS_KEY_SECRET, id, row.getBytes("wrapped_secret")),
                Account.read(row)))
        .optional();
  }
}
