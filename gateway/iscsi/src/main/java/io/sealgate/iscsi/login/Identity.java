package io.sealgate.iscsi.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Who logs in to what, as the first request says. Names are in lower case, and safe to log.
 *
 * @param targetName empty for discovery
 */
record Identity(String initiatorName, Optional<String> targetName) {
  static final Set<String> KEYS = Set.of("InitiatorName", "TargetName", "SessionType");

  private static final int LONGEST_NAME_BYTES = 223;

  /** Wider than RFC 3722, which hosts do not all keep to. A comma would end a port's name. */
  private static final Pattern NAME = Pattern.compile("[^\\p{C}\\p{Z},]+");

  static Identity of(Map<String, String> keys) throws LoginException {
    String initiatorName = name(keys, "InitiatorName");
    return switch (keys.getOrDefault("SessionType", "Normal")) {
      case "Normal" -> new Identity(initiatorName, Optional.of(name(keys, "TargetName")));
      case "Discovery" -> new Identity(initiatorName, Optional.empty());
      default ->
          throw new LoginException(
              LoginStatus.UNSUPPORTED_SESSION_TYPE, "SessionType is neither Normal nor Discovery");
    };
  }

  static boolean isName(String text) {
    return text.getBytes(UTF_8).length <= LONGEST_NAME_BYTES && NAME.matcher(text).matches();
  }

  private static String name(Map<String, String> keys, String key) throws LoginException {
    String name = keys.getOrDefault(key, "").toLowerCase(Locale.ROOT);
    if (name.isEmpty()) {
      throw new LoginException(LoginStatus.MISSING_PARAMETER, key + " is missing");
    }
    if (!isName(name)) {
      throw new LoginException(LoginStatus.INITIATOR_ERROR, key + " is not an iSCSI name");
    }
    return name;
  }
}
