package io.sealgate.benchmarks.integrity;

import io.sealgate.engine.seal.Scheme;
import java.util.List;
import java.util.stream.DoubleStream;

/** What Oprea and Reiter report for their files, at 4 KiB. Lists go in the order of the kinds. */
final class Published {
  private static final List<FileKind> KINDS = List.of(FileKind.values());

  /** One figure for each kind of file. */
  record Row(List<Double> figures) {
    double of(FileKind kind) {
      return figures.get(KINDS.indexOf(kind));
    }
  }

  /** A cipher with no integrity. Table 4, in seconds. */
  record Baseline(String name, Row write, Row read) {}

  /** One of the three constructions, from Tables 4 and 5. */
  record Construction(String name, Row write, Row read, Row bandwidthBytes, Row storedMegabytes) {}

  /** Table 2. */
  static final Row MEGABYTES = row(245, 217, 341, 189, 249);

  static final Row FILES = row(808, 28, 3029, 641, 2);

  /** Table 3. */
  static final Row RANDOM_SHARE = row(0.0351, 0.0001, 0.0009, 0.502, 0.7812);

  static final List<Baseline> BASELINES =
      List.of(
          new Baseline(
              "AES-CBC alone",
              row(20.18, 13.75, 54.85, 8.81, 18.57),
              row(9.07, 7.93, 26.26, 7.52, 8.63)),
          new Baseline(
              "CMC alone",
              row(26.94, 20.13, 65.6, 14.97, 23.31),
              row(17.92, 15.79, 34.1, 13.84, 18.14)));

  static final Construction MERKLE =
      new Construction(
          "AES-Merkle",
          row(53.67, 43.08, 99.43, 35.86, 50.46),
          row(40.55, 45.76, 66.96, 27.88, 55.82),
          row(132.86, 204.38, 111.22, 106.42, 227.09),
          row(8.1, 2.34, 26.26, 6.1, 2.49));

  static final List<Construction> CONSTRUCTIONS =
      List.of(
          MERKLE,
          new Construction(
              "CMC-Entropy",
              row(31.78, 22.33, 73.25, 37.56, 58.81),
              row(24.71, 21.19, 49.34, 30.44, 62.44),
              row(4.71, 0.16, 0.52, 60.74, 211.08),
              row(3.55, 0.13, 12.24, 5.38, 2.06)),
          new Construction(
              "AES-Compression",
              row(51.32, 43.54, 105.83, 59.88, 78.82),
              row(18.49, 15.44, 41.73, 27.31, 51.93),
              row(9.93, 3.01, 3.66, 113.26, 229.44),
              row(6.55, 0.22, 24.38, 6.04, 2.22)));

  /** Our schemes in the order of their constructions, so that a chart gives both one colour. */
  static final List<Scheme> SCHEMES =
      List.of(Scheme.MERKLE, Scheme.ENTROPY, Scheme.COMPRESS, Scheme.MERKLE_XTS);

  private Published() {}

  private static Row row(double... figures) {
    return new Row(DoubleStream.of(figures).boxed().toList());
  }
}
