package io.sealgate.metadata.users;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.sharing.pgp.PgpCertificate;
import java.sql.ResultSet;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Each user's OpenPGP key. */
@Component
public final class PublicKeys {
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record UserKey(
      String user,
      String fingerprint,
      String publicKey,
      Instant createdAt,
      @Nullable Instant expiresAt) {}

  private static final String SET =
      """
      INSERT INTO public_keys (user_name, fingerprint, certificate, expires_at) VALUES (?, ?, ?, ?::timestamptz)
      ON CONFLICT (user_name) DO UPDATE SET fingerprint = excluded.fingerprint,
        certificate = excluded.certificate, expires_at = excluded.expires_at, created_at = now()
      """;

  private final JdbcClient jdbc;
  private final Users users;
  private final PeopleChanges changes;

  PublicKeys(JdbcClient jdbc, Users users, PeopleChanges changes) {
    this.jdbc = jdbc;
    this.users = users;
    this.changes = changes;
  }

  /** Empty unless secrets may be wrapped to it. */
  public Optional<PgpCertificate> usable(String user) {
    return jdbc.sql("SELECT certificate FROM usable_public_keys WHERE user_name = ?")
        .param(Names.searchable(user))
        .query((row, index) -> PgpCertificate.stored(row.getString(1)))
        .optional();
  }

  public PgpCertificate requireUsable(String user) {
    return usable(user)
        .orElseThrow(() ->
            new RequestException(
                Reason.CONFLICT,
                "The user " + user + " has no public key, or it has expired; see public-key set."));
  }

  UserKey require(String user) {
    return jdbc.sql("SELECT * FROM public_keys WHERE user_name = ?")
        .param(users.require(user, Reason.NOT_FOUND).name())
        .query((row, index) ->
            new UserKey(
                user,
                row.getString("fingerprint"),
                row.getString("certificate"),
                Columns.instant(row, "created_at"),
                Columns.instantOrNull(row, "expires_at")))
        .optional()
        .orElseThrow(() ->
            new RequestException(Reason.NOT_FOUND, "The user " + user + " has no public key."));
  }

  void set(String user, PgpCertificate key, Caller caller) {
    Instant expiresAt = key.expiresAt().orElse(null);
    changes.apply(() -> {
      users.requireDataUser(user, Reason.NOT_FOUND);
      refuseIfLastPrincipal(user, key.fingerprint());
      if (jdbc.sql("SELECT FROM public_keys WHERE fingerprint = ? AND user_name <> ?")
          .params(key.fingerprint(), user)
          .query(ResultSet::next)) {
        throw new RequestException(Reason.CONFLICT, "Another user has registered that key.");
      }
      jdbc.sql(SET)
          .params(user, key.fingerprint(), key.armoured())
          .param(Columns.timestamp(expiresAt))
          .update();
      jdbc.sql("UPDATE users SET had_public_key = true WHERE name = ?").param(user).update();
      return Act.by(caller.name(), "public-key.set")
          .onUser(user)
          .with("fingerprint", key.fingerprint());
    });
  }

  void remove(String user, Caller caller) {
    changes.apply(() -> {
      String fingerprint = require(user).fingerprint();
      refuseIfLastPrincipal(user, "");
      jdbc.sql("DELETE FROM public_keys WHERE user_name = ?").param(user).update();
      return Act.by(caller.name(), "public-key.remove")
          .onUser(user)
          .with("fingerprint", fingerprint);
    });
  }

  private void refuseIfLastPrincipal(String user, String keptFingerprint) {
    jdbc.sql(
            """
            SELECT name FROM volumes JOIN public_keys ON user_name = owner
            WHERE owner = ? AND end_to_end AND fingerprint <> ? ORDER BY name LIMIT 1
            """)
        .params(user, keptFingerprint)
        .query((row, index) -> row.getString(1))
        .optional()
        .ifPresent(volume -> {
          throw new RequestException(
              Reason.CONFLICT,
              "The end-to-end volume %s depends on this key, which is its owner's: transfer or delete the volume first."
                  .formatted(volume));
        });
  }
}
