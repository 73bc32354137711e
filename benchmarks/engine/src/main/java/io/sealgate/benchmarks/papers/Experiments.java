package io.sealgate.benchmarks.papers;

import io.sealgate.benchmarks.Experiment;
import java.util.ArrayList;
import java.util.List;

/** Every experiment, in the order of a whole run. */
final class Experiments {
  private Experiments() {}

  static List<Experiment> all() {
    List<Experiment> all = new ArrayList<>();
    return List.copyOf(all);
  }
}
