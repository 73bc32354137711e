package io.sealgate.iscsi.login;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Reads the values of text keys (RFC 7143, 6.1). A malformed one reads as empty. */
final class Values {
  private static final Pattern DECIMAL = Pattern.compile("[0-9]{1,10}");
  private static final Pattern HEXADECIMAL = Pattern.compile("0[xX][0-9a-fA-F]{1,15}");

  private Values() {}

  static List<String> list(String value) {
    return List.of(value.split(",", -1));
  }

  static OptionalInt number(String value, int lowest, int highest) {
    long number;
    if (DECIMAL.matcher(value).matches()) {
      number = Long.parseLong(value);
    } else if (HEXADECIMAL.matcher(value).matches()) {
      number = Long.parseLong(value.substring(2), 16);
    } else {
      return OptionalInt.empty();
    }
    return number < lowest || number > highest ? OptionalInt.empty() : OptionalInt.of((int) number);
  }

  static Optional<Boolean> yesOrNo(String value) {
    return switch (value) {
      case "Yes" -> Optional.of(true);
      case "No" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  /** At least one byte, in hexadecimal after {@code 0x} or in base64 after {@code 0b}. */
  static Optional<byte[]> binary(String value) {
    if (value.length() <= 2) {
      return Optional.empty();
    }
    String digits = value.substring(2);
    try {
      return switch (value.substring(0, 2)) {
        case "0x", "0X" ->
            Optional.of(HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits));
        case "0b", "0B" -> Optional.of(Base64.getDecoder().decode(digits));
        default -> Optional.empty();
      };
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  static String hexadecimal(byte[] bytes) {
    return "0x" + HexFormat.of().formatHex(bytes);
  }
}
