package io.sealgate.benchmarks.reuse;

import io.sealgate.lab.replay.Content;
import io.sealgate.lab.replay.Keeping;
import io.sealgate.lab.replay.Outcome;
import io.sealgate.lab.replay.Replay;
import io.sealgate.lab.replay.Setting;
import io.sealgate.lab.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One kernel's trace, replayed under every setting that the page shows. */
record Trial(Kernel kernel, Trace trace, long touchedBytes, Replay.Comparison comparison) {
  static final List<Keeping> PRESETS = List.of(Keeping.SECURITY, Keeping.PERFORMANCE);
  static final Setting AED = setting(Keeping.ALWAYS_SEAL, 0);
  static final Setting NED = setting(Keeping.KEEP, 0);

  /** The lowest is the paper's most secure case, and the highest covers every reuse. */
  static final List<Long> THRESHOLDS =
      Stream.concat(
              Stream.of(1L, 16L, 128L, 1024L, 2048L, 8192L),
              PRESETS.stream().map(Keeping::defaultThresholdRequests))
          .distinct()
          .sorted()
          .toList();

  /** There is room to keep every block, as in the paper. */
  static final Replay.Bench BENCH =
      new Replay.Bench(
          Kernel.TILE_BYTES,
          Content.RANDOM,
          Path.of(System.getProperty("java.io.tmpdir")),
          64 << 20);

  /** A run lasts under half a second, so on a shared machine it takes many to find a calm one. */
  private static final int RUNS = 12;

  static Trial run(Kernel kernel, boolean quick) throws IOException {
    Trace trace = kernel.trace(quick);
    Replay replay = new Replay(trace, BENCH);
    return new Trial(
        kernel, trace, replay.touchedBytes(), replay.compare(settings(), quick ? 1 : RUNS));
  }

  static List<Setting> settings() {
    List<Setting> settings = new ArrayList<>(List.of(AED, NED));
    THRESHOLDS.forEach(threshold -> settings.add(oracle(threshold)));
    PRESETS.forEach(each -> settings.addAll(List.of(preset(each), hidden(preset(each)))));
    withWriteBack().forEach(each -> settings.add(writeBack(each)));
    return settings;
  }

  /** The settings that are tried on a write-back volume too. */
  static List<Setting> withWriteBack() {
    return List.of(AED, NED, preset(Keeping.SECURITY), preset(Keeping.PERFORMANCE));
  }

  static Setting oracle(long threshold) {
    return setting(Keeping.ORACLE, threshold);
  }

  static Setting preset(Keeping preset) {
    return setting(preset, preset.defaultThresholdRequests());
  }

  static Setting hidden(Setting like) {
    return new Setting(
        like.scheme(), like.keeping(), like.thresholdRequests(), like.writeBack(), false);
  }

  static Setting writeBack(Setting like) {
    return new Setting(
        like.scheme(), like.keeping(), like.thresholdRequests(), true, like.showsStreams());
  }

  private static Setting setting(Keeping keeping, long threshold) {
    return new Setting("merkle", keeping, threshold, false, true);
  }

  String label() {
    return kernel.label();
  }

  Outcome under(Setting setting) {
    return comparison.outcomes().stream()
        .filter(outcome -> outcome.setting().equals(setting))
        .findFirst()
        .orElseThrow();
  }

  double relativeTime(Setting setting) {
    return comparison.relativeTime(under(setting));
  }

  /** The share of AED's time, on the same kind of volume, that a setting saves. */
  double saving(Setting setting) {
    return 1 - relativeTime(setting) / relativeTime(setting.writeBack() ? writeBack(AED) : AED);
  }

  double performanceRatio(long threshold) {
    return relativeTime(oracle(THRESHOLDS.getFirst())) / relativeTime(oracle(threshold));
  }

  double securityRatio(long threshold) {
    return sealedShare(threshold) / sealedShare(THRESHOLDS.getLast());
  }

  double combinedMetric(long threshold) {
    return performanceRatio(threshold) / securityRatio(threshold);
  }

  private double sealedShare(long threshold) {
    return 1 - under(oracle(threshold)).all().average();
  }
}
