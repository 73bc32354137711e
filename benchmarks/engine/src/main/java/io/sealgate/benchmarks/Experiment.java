package io.sealgate.benchmarks;

import io.sealgate.benchmarks.report.Report;
import java.io.IOException;

/** One experiment from a paper. Making it costs nothing; running it does the work. */
public interface Experiment {
  /** What the command line calls it. */
  String name();

  /** The file in docs/experiments that has a place for each of its tables and charts. */
  String page();

  /**
   * Reports the same tables and charts either way; a quick run takes seconds, and proves little.
   */
  void run(boolean quick, Report report) throws IOException;
}
