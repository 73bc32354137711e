package io.sealgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The name of an existing volume, snapshot or user, as typed, on its way into a URL. */
record Name(String text) {
  /** Safe as one path segment or one query value. */
  String escaped() {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /**
   * Refuses what a web server reads as path syntax even when escaped; the rest is the API's call.
   */
  static final class Parser implements ITypeConverter<Name> {
    @Override
    public Name convert(String text) {
      if (text.matches("(?s)\\.{0,2}|.{256,}|.*[/\\\\;%\\p{Cntrl}].*")) {
        throw new TypeConversionException("nothing can be named '" + text + "'");
      }
      return new Name(text);
    }
  }
}
