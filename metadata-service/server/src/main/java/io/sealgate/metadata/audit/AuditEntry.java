package io.sealgate.metadata.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.sealgate.metadata.database.Columns;
import io.swagger.v3.oas.annotations.media.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.json.JsonMapper;

/**
 * One link of the chain. The fields are as in {@link Act}, and are just the text that is hashed.
 */
record AuditEntry(
    long number,
    @Schema(format = "date-time") String time,
    String actor,
    String action,
    String volume,
    String subject,
    @Schema(description = "A JSON object, as text.") String details,
    @Schema(description = "SHA-256, in hex, of the hash before and these fields.") String hash) {
  static final String HASH_BEFORE_FIRST = "0".repeat(64);

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  static AuditEntry following(String hashBefore, long number, Instant time, Act act) {
    String when = TIME.format(time);
    String details = JsonMapper.shared().writeValueAsString(act.details());
    AuditEntry unhashed =
        new AuditEntry(
            number, when, act.actor(), act.action(), act.volume(), act.subject(), details, "");
    return new AuditEntry(
        number,
        when,
        act.actor(),
        act.action(),
        act.volume(),
        act.subject(),
        details,
        unhashed.hashAfter(hashBefore));
  }

  static AuditEntry read(ResultSet row) throws SQLException {
    return new AuditEntry(
        row.getLong("number"),
        TIME.format(Columns.instant(row, "time")),
        row.getString("actor"),
        row.getString("action"),
        row.getString("volume"),
        row.getString("subject"),
        row.getString("details"),
        HexFormat.of().formatHex(row.getBytes("hash")));
  }

  /** All but the hash. */
  List<String> fields() {
    return List.of(Long.toString(number), time, actor, action, volume, subject, details);
  }

  /** PostgreSQL's text cannot hold U+0000, so no field can spill into the next. */
  String hashAfter(String hashBefore) {
    return Hashing.sha256()
        .hashString(hashBefore + '\0' + String.join("\0", fields()), UTF_8)
        .toString();
  }
}
