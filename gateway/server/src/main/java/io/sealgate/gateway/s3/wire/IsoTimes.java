package io.sealgate.gateway.s3.wire;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Times as S3's documents and its own headers spell them. */
public final class IsoTimes {
  private static final int LAST_YEAR = 9999;
  private static final DateTimeFormatter WRITTEN =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private IsoTimes() {}

  /** Null unless it is a time with an offset, from 1970 on. */
  public static @Nullable Instant parse(String text) {
    try {
      OffsetDateTime time = OffsetDateTime.parse(text.trim());
      return time.getYear() <= LAST_YEAR && time.toEpochSecond() >= 0 ? time.toInstant() : null;
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  public static String format(Instant time) {
    return WRITTEN.format(time);
  }
}
