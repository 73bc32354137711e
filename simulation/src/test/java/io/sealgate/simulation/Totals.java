package io.sealgate.simulation;

import io.sealgate.simulation.model.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Adds up the outcomes of a set of seeds. */
final class Totals {
  private final List<Summary> summaries = new ArrayList<>();

  void add(Summary summary) {
    summaries.add(summary);
  }

  int seeds() {
    return summaries.size();
  }

  List<Long> failed() {
    return summaries.stream().filter(Summary::failed).map(Summary::seed).toList();
  }

  List<Effect> neverSeen() {
    return Stream.of(Effect.values()).filter(effect -> countsOf(effect).sum() == 0).toList();
  }

  String table() {
    return "%-28s %10s %9s\n".formatted("", "times", "in seeds")
        + Stream.of(Effect.values()).map(this::row).collect(Collectors.joining("\n"));
  }

  private String row(Effect effect) {
    long seeds = countsOf(effect).filter(count -> count > 0).count();
    return "%-28s %10d %9d".formatted(effect, countsOf(effect).sum(), seeds);
  }

  private LongStream countsOf(Effect effect) {
    return summaries.stream().mapToLong(summary -> summary.countOf(effect));
  }
}
