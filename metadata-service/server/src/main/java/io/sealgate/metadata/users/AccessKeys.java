package io.sealgate.metadata.users;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.keys.MasterKey;
import io.sealgate.metadata.keys.MasterKey.Purpose;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.keys.Secret;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** S3 access keys. Checking a signature takes the secret itself, so it is wrapped, not hashed. */
@Component
public final class AccessKeys {
  /** A key, without its secret. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record AccessKeyDetails(
      String accessKeyId,
      String user,
      Instant createdAt,
      @Nullable Instant expiresAt,
      boolean expired,
      @Schema(description = "To within about ten seconds. Absent if it has signed no request.")
          @Nullable Instant lastUsedAt,
      @Schema(description = "Whether it is the one in client.env.") boolean builtIn) {}

  private static final Pattern ID = Pattern.compile("[A-Z0-9]{20}");
  private static final int MOST_FOR_A_USER = 100;

  // Whoever holds a row is noting its use too, or deleting it.
  private static final String NOTE_USE =
      """
      UPDATE access_keys SET last_used_at = now() WHERE id = ANY (ARRAY (
        SELECT id FROM access_keys WHERE id = ANY (?::text[]) FOR NO KEY UPDATE SKIP LOCKED))
      """;

  private final JdbcClient jdbc;
  private final MasterKey masterKey;

  public AccessKeys(JdbcClient jdbc, MasterKey masterKey) {
    this.jdbc = jdbc;
    this.masterKey = masterKey;
  }

  static AccessKey generate() {
    return new AccessKey(
        "SG" + Randomness.text(Randomness.CAPITALS_AND_DIGITS, 18), Secret.randomText());
  }

  static String searchable(String id) {
    return ID.matcher(id).matches() ? id : "";
  }

  Act insert(
      AccessKey key, String user, @Nullable Long expiresInSeconds, boolean builtIn, String actor) {
    Instant expiresAt = Expiry.after(jdbc, expiresInSeconds);
    if (list(user).size() >= MOST_FOR_A_USER) {
      throw new RequestException(
          Reason.CONFLICT,
          "A user can have at most " + MOST_FOR_A_USER + " access keys: delete one first.");
    }
    jdbc.sql(
            "INSERT INTO access_keys (id, user_name, wrapped_secret, built_in, expires_at) VALUES (?, ?, ?, ?, ?::timestamptz)")
        .params(
            key.id(),
            user,
            masterKey.wrap(Purpose.ACCESS_KEY_SECRET, key.id(), key.secret()),
            builtIn)
        .param(Columns.timestamp(expiresAt))
        .update();
    return Act.by(actor, "access-key.create")
        .onUser(user)
        .with("accessKeyId", key.id())
        .with("expiresAt", expiresAt);
  }

  Act delete(String user, String id, String actor) {
    if (require(user, id).builtIn()) {
      throw new RequestException(
          Reason.CONFLICT, "This access key cannot be deleted: client.env holds it.");
    }
    jdbc.sql("DELETE FROM access_keys WHERE id = ?").param(id).update();
    return Act.by(actor, "access-key.delete").onUser(user).with("accessKeyId", id);
  }

  List<AccessKeyDetails> list(String user) {
    return jdbc.sql(
            "SELECT *, expires_at <= now() AS expired FROM access_keys WHERE user_name = ? ORDER BY created_at, id")
        .param(Names.searchable(user))
        .query((row, index) ->
            new AccessKeyDetails(
                row.getString("id"),
                user,
                Columns.instant(row, "created_at"),
                Columns.instantOrNull(row, "expires_at"),
                row.getBoolean("expired"),
                Columns.instantOrNull(row, "last_used_at"),
                row.getBoolean("built_in")))
        .list();
  }

  AccessKeyDetails require(String user, String id) {
    return list(user).stream()
        .filter(key -> key.accessKeyId().equals(id))
        .findAny()
        .orElseThrow(
            () -> new RequestException(Reason.NOT_FOUND, "That user has no such access key."));
  }

  /** Finds a key whether or not it may be used. */
  public Optional<AccessKey> find(String id) {
    return jdbc.sql("SELECT wrapped_secret FROM access_keys WHERE id = ?")
        .param(searchable(id))
        .query((row, index) -> row.getBytes(1))
        .optional()
        .map(
            wrapped -> new AccessKey(id, masterKey.unwrap(Purpose.ACCESS_KEY_SECRET, id, wrapped)));
  }

  /** Takes what a gateway reported. */
  public void noteUse(List<String> ids) {
    if (!ids.isEmpty()) {
      jdbc.sql(NOTE_USE).param(Columns.texts(ids, AccessKeys::searchable)).update();
    }
  }
}
