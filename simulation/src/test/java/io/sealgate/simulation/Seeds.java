package io.sealgate.simulation;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The program behind {@code sealgate simulate}. It takes the first seed, how many, and the jobs.
 */
final class Seeds {
  /** So many must bring about every effect. */
  static final int FULL_SET = 200;

  private Seeds() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    long first = Long.parseLong(arguments[0]);
    long count = Long.parseLong(arguments[1]);
    long jobs = Math.min(count, Long.parseLong(arguments[2]));
    long startNanos = System.nanoTime();
    Totals totals = run(first, count, jobs);
    Duration took = Duration.ofNanos(System.nanoTime() - startNanos);

    System.out.println(totals.table());
    System.out.printf(
        "%d of %d seeds ran, in %d s. Failed: %s%n",
        totals.seeds(),
        count,
        took.toSeconds(),
        totals.failed().isEmpty() ? "none" : totals.failed());
    boolean thin = count >= FULL_SET && !totals.neverSeen().isEmpty();
    if (thin) {
      System.out.println("These never happened: " + totals.neverSeen());
    }
    System.exit(thin || totals.seeds() < count || !totals.failed().isEmpty() ? 1 : 0);
  }

  private static Totals run(long first, long count, long jobs)
      throws IOException, InterruptedException {
    Map<Path, Process> started = new LinkedHashMap<>();
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> started.values().forEach(Process::destroy)));
    for (long job = 0; job < jobs; job++) {
      Path results = Files.createTempFile("sealgate-seeds", ".txt");
      results.toFile().deleteOnExit();
      started.put(
          results,
          startJob(
              first + count * job / jobs, first + count * (job + 1) / jobs, count == 1, results));
    }
    Totals totals = new Totals();
    for (Map.Entry<Path, Process> job : started.entrySet()) {
      job.getValue().waitFor();
      Files.readAllLines(job.getKey()).forEach(line -> totals.add(Summary.parse(line)));
    }
    return totals;
  }

  private static Process startJob(long from, long until, boolean showSteps, Path results)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    Stream.of(
            "-cp",
            System.getProperty("java.class.path"),
            Job.class.getName(),
            from,
            until,
            showSteps,
            results)
        .forEach(argument -> command.add(argument.toString()));
    return new ProcessBuilder(command).inheritIO().start();
  }
}
