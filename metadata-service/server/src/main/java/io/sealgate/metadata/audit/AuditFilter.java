package io.sealgate.metadata.audit;

import io.sealgate.metadata.errors.RequestException;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Which entries are wanted: those that meet every condition that is given. */
record AuditFilter(
    @Schema(description = "The user who did it.") @Nullable String actor,
    @Schema(description = "Such as grant.set, or grant for all of that kind.")
        @Nullable String action,
    @Nullable String volume,
    @Schema(description = "The user that it concerns, or group:NAME.") @Nullable String subject,
    @Schema(description = "Occurs in any of those or the details, in any case.")
        @Nullable String text,
    @Schema(description = "From this date or ISO 8601 time on.") @Nullable String since,
    @Schema(description = "Before this date or ISO 8601 time.") @Nullable String until) {
  static final AuditFilter ALL = new AuditFilter(null, null, null, null, null, null, null);

  /** An SQL condition. Its named parameters are added to {@code values}. */
  String condition(Map<String, Object> values) {
    StringJoiner all = new StringJoiner(" AND ").add("true");
    addText(all, values, "actor", actor, "actor = :actor");
    addText(all, values, "action", action, "starts_with(action || '.', :action || '.')");
    addText(all, values, "volume", volume, "volume = :volume");
    addText(all, values, "subject", subject, "subject = :subject");
    addText(
        all,
        values,
        "text",
        text,
        "strpos(lower(concat_ws(' ', actor, action, volume, subject, details)), lower(:text COLLATE \"C\")) > 0");
    if (since != null) {
      all.add("time >= :since");
      values.put("since", Times.parse("since", since).atOffset(ZoneOffset.UTC));
    }
    if (until != null) {
      all.add("time < :until");
      values.put("until", Times.parse("until", until).atOffset(ZoneOffset.UTC));
    }
    return all.toString();
  }

  private static void addText(
      StringJoiner all,
      Map<String, Object> values,
      String name,
      @Nullable String value,
      String condition) {
    if (value != null) {
      RequestException.check(
          value.indexOf('\0') < 0, "The parameter " + name + " must not hold U+0000.");
      all.add(condition);
      values.put(name, value);
    }
  }
}
