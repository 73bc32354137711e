package io.sealgate.metadata.audit;

import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;

/** Times as people give them in a search. */
final class Times {
  private static final int LAST_YEAR = 9999;

  private Times() {}

  /** A date stands for its start in UTC. */
  static Instant parse(String parameter, String text) {
    String rule =
        "The parameter " + parameter + " must be a date or a time such as 2026-01-31T12:00:00Z.";
    try {
      OffsetDateTime time =
          text.contains("T")
              ? OffsetDateTime.parse(text)
              : LocalDate.parse(text).atStartOfDay().atOffset(ZoneOffset.UTC);
      RequestException.check(time.getYear() >= 1 && time.getYear() <= LAST_YEAR, rule);
      return time.toInstant();
    } catch (DateTimeParseException e) {
      throw new RequestException(Reason.INVALID, rule);
    }
  }
}
