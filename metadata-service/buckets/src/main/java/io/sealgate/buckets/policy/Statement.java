package io.sealgate.buckets.policy;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One statement of a policy, with its actions spelt out. */
record Statement(
    boolean allows,
    Principals principals,
    Set<Action> actions,
    Resources resources,
    List<Condition> conditions) {
  /** With {@code inverted}, it is all but these. */
  record Principals(boolean everyone, Set<String> names, boolean inverted) {}

  /** Patterns over {@code bucket} and {@code bucket/key}. */
  record Resources(List<Template> patterns, boolean inverted) {}

  boolean concerns(@Nullable String user, Action action) {
    return actions.contains(action)
        && (principals.everyone() || (user != null && principals.names().contains(user)))
            != principals.inverted();
  }

  boolean applies(@Nullable String user, Action action, String resource, Trial trial) {
    return concerns(user, action)
        && resources.patterns().stream()
                .anyMatch(pattern -> pattern.matches(resource, trial, /* ignoreCase= */ false))
            != resources.inverted()
        && conditions.stream().allMatch(condition -> condition.holds(trial));
  }

  boolean isPublic() {
    return allows
        && principals.everyone()
        && conditions.stream().noneMatch(Condition::shutsOutThePublic);
  }
}
