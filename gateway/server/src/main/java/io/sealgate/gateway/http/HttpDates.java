package io.sealgate.gateway.http;

import io.netty.handler.codec.DateFormatter;
import io.netty.util.AsciiString;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Date;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Dates as headers hold them (RFC 9110, section 5.6.7). */
public final class HttpDates {
  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  /** Netty's parser throws for anything longer. */
  private static final int LONGEST_DATE = 64;

  private record Formatted(long epochSeconds, AsciiString text) {}

  private static final AtomicReferenceArray<@Nullable Formatted> RECENT =
      new AtomicReferenceArray<>(1024);

  private HttpDates() {}

  public static String format(long epochSeconds) {
    return FORMAT.format(Instant.ofEpochSecond(epochSeconds));
  }

  /** The same text, and quicker for a date that was asked for lately. */
  public static AsciiString header(long epochSeconds) {
    int slot = Math.floorMod(epochSeconds, RECENT.length());
    Formatted known = RECENT.get(slot);
    if (known == null || known.epochSeconds() != epochSeconds) {
      known = new Formatted(epochSeconds, new AsciiString(format(epochSeconds)));
      RECENT.set(slot, known);
    }
    return known.text();
  }

  /** Returns null for text that is absent or not a date. */
  public static @Nullable Instant parse(@Nullable String text) {
    Date date =
        text == null || text.length() > LONGEST_DATE ? null : DateFormatter.parseHttpDate(text);
    return date == null ? null : date.toInstant();
  }

  static AsciiString now() {
    return header(System.currentTimeMillis() / 1000);
  }
}
