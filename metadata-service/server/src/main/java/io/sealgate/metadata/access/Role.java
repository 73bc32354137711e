package io.sealgate.metadata.access;

import com.fasterxml.jackson.annotation.JsonValue;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import java.util.Arrays;
import java.util.Locale;

/** What a user is to the deployment as a whole. */
public enum Role {
  /** May do everything. */
  ADMINISTRATOR,
  /** Sees settings, statistics, events and the audit log, but no secret and no data. */
  AUDITOR,
  /** Has the volumes that they own or were granted. */
  MEMBER;

  /** Declines the request unless the text names a role. */
  public static Role named(String text) {
    return Arrays.stream(values())
        .filter(role -> role.text().equals(text))
        .findAny()
        .orElseThrow(() ->
            new RequestException(
                Reason.INVALID, "The role must be administrator, auditor or member."));
  }

  @JsonValue
  public String text() {
    return name().toLowerCase(Locale.ROOT);
  }
}
