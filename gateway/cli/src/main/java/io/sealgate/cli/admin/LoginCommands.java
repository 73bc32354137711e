package io.sealgate.cli.admin;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The open-iscsi commands with which a Linux host logs in to a block volume. */
final class LoginCommands {
  /** A day. Until then the host waits for an absent gateway, instead of failing its writes. */
  private static final String REPLACEMENT_TIMEOUT_SECONDS = "86400";

  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.:-]+");

  private LoginCommands() {}

  /** Lines to follow a volume's details. An object volume has none. */
  static List<String> of(JsonNode volume) {
    if (!volume.hasNonNull("iqn")) {
      return List.of();
    }
    if (!volume.hasNonNull("portal")) {
      return List.of(
          "",
          "No gateway has been heard from yet; once one runs, 'volume show' says how to log in.");
    }
    String node =
        "iscsiadm -m node -T %s -p %s"
            .formatted(word(volume.path("iqn").asString()), word(volume.path("portal").asString()));
    List<String> lines = new ArrayList<>(List.of("", "To log in from Linux, run as root:", ""));
    lines.add(node + " -o new");
    if (volume.hasNonNull("chap")) {
      lines.add(update(node, "auth.authmethod", "CHAP"));
      lines.add(update(node, "auth.username", volume.at("/chap/user").asString()));
      lines.add(update(node, "auth.password", volume.at("/chap/secret").asString()));
    }
    lines.add(update(node, "timeo.replacement_timeout", REPLACEMENT_TIMEOUT_SECONDS));
    lines.add(node + " --login");
    return lines;
  }

  /** The value is joined to its option, because a secret may start with a hyphen. */
  private static String update(String node, String setting, String value) {
    return node + " -o update -n node.session." + setting + " --value=" + word(value);
  }

  private static String word(String text) {
    return PLAIN_WORD.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
