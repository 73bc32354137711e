package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import io.sealgate.settings.ByteSize;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Words for a garbage collection. */
final class GcText {
  private static final List<Column> DONE =
      List.of(
          Column.text("State", "state"),
          Column.text("Now", "activity"),
          Column.time("Started", "startedAt"),
          Column.time("Finished", "finishedAt"),
          Column.size("Freed", "freedBytes"),
          Column.text("Blobs deleted", "freedBlobs"),
          Column.text("Uploads ended", "endedUploads"),
          Column.text("Objects moved", "movedObjects"),
          Column.text("Block volumes compacted", "compactedVolumes"),
          Column.text("Orphans found", "orphans"),
          Column.text("Problem", "problem"));

  private record Reason(String field, String label, String remedy) {}

  private static final List<Reason> KEPT =
      List.of(
          new Reason(
              "openUploads",
              "Open multipart uploads",
              "until they are completed, aborted or idle; see --upload-idle"),
          new Reason("blobsInGrace", "Blobs in their grace period", "until it ends; see --grace"),
          new Reason(
              "blobsInCheckpoints",
              "Blobs that a checkpoint needs",
              "until that is dropped; see --grace"),
          new Reason("blobsInSnapshots", "Blobs that snapshots hold", "until those are deleted"),
          new Reason("blobsBeingRead", "Blobs being downloaded", "until the download ends"),
          new Reason(
              "incarnations",
              "Earlier incarnations",
              "with all they wrote, until they are released"),
          new Reason(
              "damagedFiles",
              "Damaged files, not compacted",
              "until they are replaced or deleted"));

  private GcText() {}

  static void print(JsonNode run, Terminal terminal) {
    terminal.result(
        run,
        () -> run.has("startedAt") ? lines(run) : List.of("No garbage collection has run yet."));
  }

  static String progress(JsonNode run) {
    return "Collecting garbage: %s, %s freed"
        .formatted(
            run.path(run.has("activity") ? "activity" : "state").asString(),
            ByteSize.format(run.path("freedBytes").asLong()));
  }

  private static List<String> lines(JsonNode run) {
    List<String> lines = new ArrayList<>(Column.details(DONE, run));
    for (Reason reason : KEPT) {
      long count = run.path("kept").path(reason.field()).asLong(0);
      if (count > 0) {
        lines.add("%s: %d, kept %s.".formatted(reason.label(), count, reason.remedy()));
      }
    }
    return lines;
  }
}
