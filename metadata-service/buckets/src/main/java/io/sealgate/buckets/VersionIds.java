package io.sealgate.buckets;

import io.sealgate.contract.ObjectEntry;
import java.util.HexFormat;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** How S3 spells a version: {@code null}, or 16 hex digits that rise with time. */
public final class VersionIds {
  private static final String NULL = "null";
  private static final Pattern NUMBERED = Pattern.compile("[0-7][0-9a-f]{15}");

  private VersionIds() {}

  public static String of(ObjectEntry entry) {
    return of(entry.getHasVersionId() ? entry.getVersion() : 0);
  }

  public static String of(long version) {
    return version == 0 ? NULL : HexFormat.of().toHexDigits(-version);
  }

  /** Empty if no version could have this id. */
  public static OptionalLong parse(String id) {
    if (id.equals(NULL)) {
      return OptionalLong.of(0);
    }
    long number = NUMBERED.matcher(id).matches() ? HexFormat.fromHexDigitsToLong(id) : 0;
    return number == 0 ? OptionalLong.empty() : OptionalLong.of(-number);
  }
}
