package io.sealgate.benchmarks.integrity;

import io.sealgate.benchmarks.Experiment;
import java.nio.file.Path;
import java.util.List;

/** The experiments of docs/experiments/integrity.md. */
public final class IntegrityExperiments {
  static final String PAGE = "integrity.md";

  private IntegrityExperiments() {}

  /** The folder is read only when an experiment needs real files. */
  public static List<Experiment> over(Path sampleFolder) {
    return List.of(
        new FileContents(sampleFolder),
        new FileTimes(sampleFolder),
        new FileSteps(sampleFolder),
        new FileBytes(sampleFolder),
        new Replays(),
        new CounterIntervals());
  }
}
