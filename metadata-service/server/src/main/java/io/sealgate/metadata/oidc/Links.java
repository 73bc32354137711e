package io.sealgate.metadata.oidc;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.Ascii;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.users.ApiTokens;
import io.sealgate.metadata.users.PeopleChanges;
import io.sealgate.metadata.users.Users;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Which of the provider's people is which user. Nobody gets in without a link. */
@Component
final class Links {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record OidcLink(String user, @Nullable String email, @Nullable String subject) {}

  private static final Pattern VALUE = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,255}");

  // An address can pass to someone else, so it counts only until a subject is known.
  private static final String CLAIM =
      """
      UPDATE oidc_links SET subject = :subject WHERE user_name = (
        SELECT user_name FROM oidc_links
        WHERE subject = :subject OR (subject IS NULL AND email = :email)
        ORDER BY subject NULLS LAST LIMIT 1)
      RETURNING user_name
      """;

  private final JdbcClient jdbc;
  private final Users users;
  private final Providers providers;
  private final ApiTokens tokens;
  private final PeopleChanges changes;

  Links(
      JdbcClient jdbc, Users users, Providers providers, ApiTokens tokens, PeopleChanges changes) {
    this.jdbc = jdbc;
    this.users = users;
    this.providers = providers;
    this.tokens = tokens;
    this.changes = changes;
  }

  List<OidcLink> list() {
    return jdbc.sql("SELECT * FROM oidc_links ORDER BY user_name")
        .query((row, index) ->
            new OidcLink(
                row.getString("user_name"), row.getString("email"), row.getString("subject")))
        .list();
  }

  OidcLink set(String user, @Nullable String email, @Nullable String subject, Caller caller) {
    RequestException.check(
        (email == null) != (subject == null)
            && VALUE.matcher(requireNonNullElse(email, requireNonNullElse(subject, ""))).matches(),
        "Give either an address or a subject, of 1 to 255 characters.");
    String address = email == null ? null : Ascii.toLowerCase(email);
    changes.apply(() -> {
      providers.registration();
      delete(user, caller);
      if (jdbc.sql("INSERT INTO oidc_links VALUES (?, ?, ?) ON CONFLICT DO NOTHING")
              .param(user)
              .param(address)
              .param(subject)
              .update()
          == 0) {
        throw new RequestException(Reason.CONFLICT, "Another user is linked to that person.");
      }
      return Act.by(caller.name(), "oidc.link")
          .onUser(user)
          .with("email", address)
          .with("subject", subject);
    });
    return new OidcLink(user, address, subject);
  }

  void remove(String user, Caller caller) {
    changes.apply(() -> {
      if (!delete(user, caller)) {
        throw new RequestException(Reason.NOT_FOUND, "The user " + user + " is not linked.");
      }
      return Act.by(caller.name(), "oidc.unlink").onUser(user);
    });
  }

  /** Belongs in a transaction that holds people. Empty unless the person is an enabled user. */
  Optional<String> userOf(Provider.Person person) {
    String email = person.email();
    if (!VALUE.matcher(person.subject()).matches()) {
      return Optional.empty();
    }
    return jdbc.sql(CLAIM)
        .param("subject", person.subject())
        .param(
            "email",
            email != null && VALUE.matcher(email).matches() ? Ascii.toLowerCase(email) : "")
        .query((row, index) -> row.getString(1))
        .optional()
        .filter(user -> !users.require(user, Reason.NOT_FOUND).disabled());
  }

  private boolean delete(String user, Caller caller) {
    users.require(user, Reason.NOT_FOUND);
    boolean linked =
        jdbc.sql("DELETE FROM oidc_links WHERE user_name = ?").param(user).update() > 0;
    if (linked) {
      tokens.endLogins(user, caller.tokenId());
    }
    return linked;
  }
}
