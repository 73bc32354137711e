package io.sealgate.metadata.volumekeys;

import io.sealgate.contract.WriterAuthentication;
import io.sealgate.metadata.errors.RequestException;
import java.util.Locale;
import java.util.stream.Stream;

/** The names by which people know the ways to authenticate a writer. */
public final class WriterModes {
  public static final String HELP =
      "hmac (the default), signed-lazy or signed. It cannot be changed later.";

  private WriterModes() {}

  public static String name(WriterAuthentication mode) {
    return mode.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static WriterAuthentication named(String name) {
    return Stream.of(
            WriterAuthentication.HMAC,
            WriterAuthentication.SIGNED_LAZY,
            WriterAuthentication.SIGNED)
        .filter(mode -> name(mode).equals(name))
        .findAny()
        .orElseThrow(() ->
            new RequestException(
                RequestException.Reason.INVALID,
                "The writer authentication must be hmac, signed-lazy or signed."));
  }
}
