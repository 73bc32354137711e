package io.sealgate.metadata.users;

import io.sealgate.metadata.keys.Secret;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Bearer tokens of the admin API, stored and looked up by their fingerprint. */
@Component
public final class ApiTokens {
  private final JdbcClient jdbc;

  public ApiTokens(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public Secret create(String userName) {
    Secret token = Secret.randomText();
    jdbc.sql("INSERT INTO api_tokens (fingerprint, user_name) VALUES (?, ?)")
        .params(token.fingerprint(), userName)
        .update();
    return token;
  }

  public Optional<Account> holder(Secret token) {
    return jdbc.sql(
            """
            SELECT u.* FROM api_tokens t JOIN users u ON u.name = t.user_name
            WHERE t.fingerprint = ?
            """)
        .param(token.fingerprint())
        .query((row, index) -> Account.read(row))
        .optional();
  }
}
