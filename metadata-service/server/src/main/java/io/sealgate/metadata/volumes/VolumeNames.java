package io.sealgate.metadata.volumes;

import java.util.regex.Pattern;

/** S3's naming rules for general purpose buckets. */
public final class VolumeNames {
  static final String RULE =
      "A volume name has 3 to 63 lower-case letters, digits, hyphens and single dots, starts and"
          + " ends with a letter or digit, and is neither an IP address nor reserved by S3.";

  private static final Pattern SHAPE = Pattern.compile("[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]");
  private static final Pattern FORBIDDEN =
      Pattern.compile(
          "\\.\\.|^\\d{1,3}(\\.\\d{1,3}){3}$|^(xn--|sthree-|amzn-s3-demo-)"
              + "|(-s3alias|--ol-s3|\\.mrap|--x-s3|--table-s3)$");

  private VolumeNames() {}

  static boolean isValid(String name) {
    return SHAPE.matcher(name).matches() && !FORBIDDEN.matcher(name).find();
  }

  /** The name to search for: PostgreSQL refuses text with U+0000, and no volume is called "". */
  public static String searchable(String name) {
    return name.indexOf('\0') < 0 ? name : "";
  }
}
