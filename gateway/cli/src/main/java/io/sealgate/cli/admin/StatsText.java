package io.sealgate.cli.admin;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A volume's statistics, as a person reads them. */
final class StatsText {
  private static final int BAR_WIDTH = 30;

  private static final List<Column> HOLDINGS =
      List.of(
          Column.text("Objects", "objects"),
          Column.size("Size", "sizeBytes"),
          Column.size("Logical size", "logicalBytes"),
          Column.size("Stored data", "storedBytes"),
          Column.size("Integrity data", "integrityBytes"),
          Column.size("Largest trusted record", "largestTrustedRecordBytes"),
          Column.text("Counter intervals", "counterIntervals"),
          Column.text("Snapshots", "snapshots"),
          Column.percent("Random-looking blocks", "randomBlockFraction"));
  private static final List<Column> REQUESTS =
      List.of(
          Column.text("", "kind"),
          Column.text("Count", "count"),
          Column.size("Data", "bytes"),
          Column.size("Mean size", "meanBytes"),
          Column.percent("Sequential", "sequentialFraction"),
          latency("Mean latency", "meanMicros"),
          latency("Median", "p50Micros"),
          latency("90%", "p90Micros"),
          latency("99%", "p99Micros"));
  private static final List<Column> USAGE =
      List.of(
          Column.percent("Share of reads", "readFraction"),
          new Column("I/O time", "ioSeconds", seconds -> time(seconds.asDouble() * 1e6)),
          Column.percent("Random-looking writes", "randomWrittenFraction"),
          Column.percent("Compressible writes", "compressibleFraction"),
          new Column(
              "Integrity bandwidth",
              "integrityBandwidthPerBlock",
              bytes -> String.format(Locale.ROOT, "%.1f B a block", bytes.asDouble())),
          Column.percent("Merkle cache hit rate", "merkleCacheHitRate"),
          Column.percent("Reuse potential", "reusePotential"),
          Column.percent("Read from kept plaintext", "keptReadFraction"),
          vulnerability("Vulnerability factor", "vulnerabilityFactor"),
          vulnerability("  of written blocks", "writtenVulnerabilityFactor"));
  private static final List<Column> STEPS =
      List.of(
          Column.time("Start", "start"),
          Column.text("Reads", "reads"),
          Column.size("Read", "readBytes"),
          latency("Read 99%", "read/p99Micros"),
          Column.text("Writes", "writes"),
          Column.size("Written", "writtenBytes"),
          latency("Write 99%", "write/p99Micros"),
          Column.percent("Cache hits", "merkleCacheHitRate"),
          Column.percent("Reused", "reusedFraction"),
          Column.percent("Plaintext", "vulnerabilityFactor/average"),
          Column.size("Integrity data", "held/integrityBytes"));

  private StatsText() {}

  static List<String> summary(JsonNode stats, boolean histograms) {
    List<String> lines = new ArrayList<>(Column.details(HOLDINGS, stats));
    lines.addAll(List.of("", "Since " + stats.path("since").asString() + ":"));
    ArrayNode requests = JsonNodeFactory.instance.arrayNode();
    addRequests(
        requests, "Reads", stats.path("reads"), stats.path("readBytes"), stats.path("read"));
    addRequests(
        requests, "Writes", stats.path("writes"), stats.path("writtenBytes"), stats.path("write"));
    lines.addAll(Column.listing(REQUESTS, requests, ""));
    lines.add("");
    lines.addAll(Column.details(USAGE, stats));
    if (histograms) {
      addHistograms(lines, stats);
    }
    return lines;
  }

  /** Leaves out the steps of which there is nothing to say. */
  static List<String> series(JsonNode series) {
    ArrayNode active = JsonNodeFactory.instance.arrayNode();
    for (JsonNode point : series.path("points")) {
      if (point.path("reads").asLong() + point.path("writes").asLong() > 0
          || point.has("held")
          || point.at("/vulnerabilityFactor/maximum").asDouble() > 0) {
        active.add(point);
      }
    }
    List<String> lines = new ArrayList<>();
    lines.add("Steps of " + series.path("stepSeconds").asLong() + " s; idle ones are left out.");
    lines.addAll(Column.listing(STEPS, active, "No requests."));
    return lines;
  }

  private static void addRequests(
      ArrayNode rows, String kind, JsonNode count, JsonNode bytes, JsonNode figures) {
    ObjectNode row = rows.addObject().put("kind", kind);
    row.set("count", count);
    row.set("bytes", bytes);
    if (count.asLong() > 0) {
      figures.forEachEntry(row::set);
      row.put("meanBytes", Math.round(figures.path("meanBytes").asDouble()));
    }
  }

  private static void addHistograms(List<String> lines, JsonNode stats) {
    Column reads = Column.text("Reads", "reads");
    Column writes = Column.text("Writes", "writes");
    addHistogram(
        lines, stats.path("sizeHistogram"), Column.size("Size up to", "upToBytes"), reads, writes);
    addHistogram(
        lines,
        stats.path("latencyHistogram"),
        latency("Latency up to", "upToMicros"),
        reads,
        writes);
    addHistogram(
        lines,
        stats.path("entropyHistogram"),
        new Column(
            "Bits a byte up to",
            "toBitsPerByte",
            bits -> String.format(Locale.ROOT, "%.3f", bits.asDouble())),
        Column.size("Written", "writtenBytes"));
    addHistogram(
        lines,
        stats.path("reuseDistanceHistogram"),
        Column.text("Reuse distance up to", "upToRequests"),
        Column.size("Read again", "rereadBytes"),
        Column.size("Written again", "rewrittenBytes"));
  }

  private static void addHistogram(
      List<String> lines, JsonNode bins, Column limit, Column... amounts) {
    ToDoubleFunction<JsonNode> weight =
        bin -> Stream.of(amounts).mapToDouble(one -> bin.path(one.field()).asDouble()).sum();
    double largest = bins.valueStream().mapToDouble(weight).max().orElse(0);
    ArrayNode rows = JsonNodeFactory.instance.arrayNode();
    for (JsonNode bin : bins) {
      if (weight.applyAsDouble(bin) > 0) {
        ObjectNode row = rows.addObject();
        bin.forEachEntry(row::set);
        row.put(
            "bar", "#".repeat((int) Math.ceil(BAR_WIDTH * weight.applyAsDouble(bin) / largest)));
      }
    }
    if (!rows.isEmpty()) {
      List<Column> columns = new ArrayList<>(List.of(limit));
      columns.addAll(List.of(amounts));
      columns.add(Column.text("Share", "bar"));
      lines.add("");
      lines.addAll(Column.listing(columns, rows, ""));
    }
  }

  private static Column latency(String label, String field) {
    return new Column(
        label, field, micros -> micros.asDouble() == 0 ? "-" : time(micros.asDouble()));
  }

  private static String time(double micros) {
    if (micros >= 1e6) {
      return String.format(Locale.ROOT, "%.1f s", micros / 1e6);
    }
    return String.format(Locale.ROOT, micros < 1e3 ? "%.3f ms" : "%.1f ms", micros / 1e3);
  }

  private static Column vulnerability(String label, String field) {
    return new Column(
        label,
        field,
        factor ->
            String.format(
                Locale.ROOT,
                "%.2f%% on average, %.2f%% at most",
                100 * factor.path("average").asDouble(),
                100 * factor.path("maximum").asDouble()));
  }
}
