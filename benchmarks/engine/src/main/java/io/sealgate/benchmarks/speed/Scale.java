package io.sealgate.benchmarks.speed;

/**
 * How much the measures on the engine do.
 *
 * @param fileBytes a multiple of 1 MiB
 */
record Scale(int rounds, long fileBytes) {
  static final Scale WHOLE = new Scale(5, 1L << 30);
}
