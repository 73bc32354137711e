package io.sealgate.benchmarks.papers;

import io.sealgate.benchmarks.Experiment;
import io.sealgate.benchmarks.integrity.IntegrityExperiments;
import io.sealgate.benchmarks.reuse.ReuseExperiment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Every experiment, in the order of a whole run. */
final class Experiments {
  private Experiments() {}

  static List<Experiment> all() {
    List<Experiment> all = new ArrayList<>();
    all.addAll(IntegrityExperiments.over(sampleFolder()));
    all.add(new ReuseExperiment());
    return List.copyOf(all);
  }

  private static Path sampleFolder() {
    return Path.of(System.getenv().getOrDefault("SEALGATE_SAMPLE_FILES", "sample-files"));
  }
}
