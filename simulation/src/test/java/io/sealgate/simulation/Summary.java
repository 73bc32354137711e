package io.sealgate.simulation;

import io.sealgate.simulation.model.Effect;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the totals need of one seed's outcome. The counts are in the order of the effects. */
record Summary(long seed, boolean failed, List<Long> counts) {
  static Summary parse(String line) {
    List<Long> numbers = Pattern.compile(" ").splitAsStream(line).map(Long::valueOf).toList();
    return new Summary(numbers.get(0), numbers.get(1) != 0, numbers.subList(2, numbers.size()));
  }

  String line() {
    return Stream.concat(Stream.of(seed, failed ? 1L : 0L), counts.stream())
        .map(String::valueOf)
        .collect(Collectors.joining(" "));
  }

  long countOf(Effect effect) {
    return counts.get(List.of(Effect.values()).indexOf(effect));
  }
}
