package io.sealgate.metadata.audit;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that was done, on its way into the log. It must hold no secret.
 *
 * @param actor the user who did it; empty if nobody was logged in
 * @param volume the volume that it concerns, or empty
 * @param subject the user that it concerns, a group as {@code group:NAME}, or empty
 */
public record Act(
    String actor, String action, String volume, String subject, Map<String, Object> details) {
  public static Act by(String actor, String action) {
    return new Act(actor, action, "", "", Map.of());
  }

  public Act onVolume(String name) {
    return new Act(actor, action, name, subject, details);
  }

  public Act onUser(String name) {
    return new Act(actor, action, volume, name, details);
  }

  public Act onGroup(String name) {
    return onUser("group:" + name);
  }

  /** Adds a detail, unless it is null. */
  public Act with(String name, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    Map<String, Object> more = new LinkedHashMap<>(details);
    more.put(name, value);
    return new Act(actor, action, volume, subject, more);
  }
}
