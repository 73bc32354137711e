package io.sealgate.simulation.model;

import io.sealgate.simulation.machine.Scheduler;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What has happened under one seed: its steps, and how often each effect came about. */
public final class Chronicle {
  private record Line(long nanos, String text) {}

  private final Scheduler scheduler;
  private final List<Line> lines = new ArrayList<>();
  private final Map<Effect, Long> counts = new EnumMap<>(Effect.class);

  public Chronicle(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  public void note(String text) {
    lines.add(new Line(scheduler.nanos(), text));
  }

  public void note(Effect effect, Object subject) {
    count(effect);
    note("  " + effect + ": " + subject);
  }

  public void count(Effect effect) {
    counts.merge(effect, 1L, Long::sum);
  }

  /** In the order of the effects. */
  public List<Long> counts() {
    return Stream.of(Effect.values()).map(effect -> counts.getOrDefault(effect, 0L)).toList();
  }

  public String steps() {
    return lines.stream()
        .map(line -> String.format(Locale.ROOT, "%12.4f  %s", line.nanos() / 1e9, line.text()))
        .collect(Collectors.joining("\n"));
  }
}
