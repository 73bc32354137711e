package io.sealgate.metadata.rekeying;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sealgate.metadata.errors.RequestException;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What becomes of a volume's key. */
public enum Rekeying {
  /** It stays. */
  DROP,
  /** A new one seals new data. */
  LAZY,
  /** A new one seals new data, and old data is sealed again. */
  NOW;

  public static Rekeying ofRevoke(String text) {
    return named(text, "The mode must be drop, lazy or now.", values());
  }

  static Rekeying ofRotation(@Nullable String text) {
    return text == null ? LAZY : named(text, "The mode must be lazy or now.", LAZY, NOW);
  }

  private static Rekeying named(String text, String rule, Rekeying... allowed) {
    return Stream.of(allowed)
        .filter(mode -> mode.text().equals(text))
        .findAny()
        .orElseThrow(() -> new RequestException(RequestException.Reason.INVALID, rule));
  }

  @JsonValue
  public String text() {
    return name().toLowerCase(Locale.ROOT);
  }
}
