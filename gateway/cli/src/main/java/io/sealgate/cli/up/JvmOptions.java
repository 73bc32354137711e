package io.sealgate.cli.up;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Adds a user's JVM options to ours. */
final class JvmOptions {
  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)++");
  private static final Pattern QUOTED = Pattern.compile("([\"'])(.*?)\\1");
  private static final Pattern COLLECTOR =
      Pattern.compile("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");

  private JvmOptions() {}

  /** {@code extra} is split at spaces, except within quotes. Its options override the defaults. */
  static List<String> combine(List<String> defaults, String extra) {
    List<String> added =
        WORD.matcher(extra).results().map(w -> QUOTED.matcher(w.group()).replaceAll("$2")).toList();
    List<String> options = new ArrayList<>(defaults);
    // Of two heap sizes the JVM takes the later, but with two collectors it refuses to start.
    if (added.stream().anyMatch(COLLECTOR.asMatchPredicate())) {
      options.removeIf(COLLECTOR.asMatchPredicate());
    }
    options.addAll(added);
    return options;
  }
}
