package io.sealgate.metadata.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.metadata.errors.RequestException;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Iterator;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of walking the chain. The hash has no key, so whoever can write to the database can
 * make a new chain, or cut off its end: only a head that was kept elsewhere shows that.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Verification(
    boolean intact,
    @Schema(description = "How many entries were found sound, from the first on.") long entries,
    @Schema(description = "NUMBER:HASH of the last entry, to keep elsewhere. Only if intact.")
        @Nullable String head,
    @Schema(description = "The first fault. Only if not intact.") @Nullable String problem) {
  private static final Pattern HEAD = Pattern.compile("([1-9]\\d{0,17}):([0-9a-f]{64})");

  /** With an {@code expected} head, the chain must also pass through it. */
  static Verification of(Iterator<AuditEntry> oldestFirst, @Nullable String expected) {
    long expectedNumber = 0;
    String expectedHash = "";
    if (expected != null) {
      Matcher parts = HEAD.matcher(expected.strip().toLowerCase(Locale.ROOT));
      RequestException.check(
          parts.matches(), "An expected head is NUMBER:HASH, as an earlier verification gave it.");
      expectedNumber = Long.parseLong(parts.group(1));
      expectedHash = parts.group(2);
    }
    long sound = 0;
    String hash = AuditEntry.HASH_BEFORE_FIRST;
    while (oldestFirst.hasNext()) {
      AuditEntry entry = oldestFirst.next();
      if (entry.number() > sound + 1) {
        return broken(sound, "Entry %d is missing.".formatted(sound + 1));
      }
      hash = entry.hashAfter(hash);
      if (entry.number() != sound + 1 || !hash.equals(entry.hash())) {
        return broken(sound, "Entry %d does not match its hash.".formatted(entry.number()));
      }
      if (entry.number() == expectedNumber && !hash.equals(expectedHash)) {
        return broken(
            0,
            "Entry %d is not the expected one: it or an earlier entry was replaced."
                .formatted(expectedNumber));
      }
      sound++;
    }
    // A deployment begins with an entry.
    if (sound < Math.max(1, expectedNumber)) {
      return broken(sound, "The log ends before entry %d.".formatted(Math.max(1, expectedNumber)));
    }
    return new Verification(true, sound, sound + ":" + hash, null);
  }

  private static Verification broken(long sound, String problem) {
    return new Verification(false, sound, null, problem);
  }
}
