package io.sealgate.metadata.gc;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.metadata.database.Columns;
import io.swagger.v3.oas.annotations.media.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The latest garbage collection, as the admin API shows it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record GcStatus(
    @Schema(
            description =
                "none before the first; then running, done or failed. It is waiting while no gateway runs.")
        String state,
    @Schema(description = "What it is doing, until it ends.") @Nullable String activity,
    @Nullable Instant startedAt,
    @Nullable Instant finishedAt,
    @Schema(description = "All that was deleted while it ran.") long freedBlobs,
    @Schema(description = "Counted once, however many backends held them.") long freedBytes,
    long endedUploads,
    @Schema(description = "Small objects that were moved out of half-empty blobs.")
        long movedObjects,
    @Schema(description = "Block volumes that had changed, and were compacted if need be.")
        long compactedVolumes,
    @Schema(description = "Blobs that a backend listed and the catalog did not know.") long orphans,
    @Schema(description = "What stays, once it has ended.") @Nullable GcKept kept,
    @Schema(description = "The first thing that went wrong.") @Nullable String problem) {

  /** What takes room though it is no object and no part of a block volume, by its reason. */
  public record GcKept(
      @Schema(description = "Multipart uploads that are neither complete nor idle for long enough.")
          long openUploads,
      long blobsInGrace,
      long blobsInCheckpoints,
      long blobsInSnapshots,
      long blobsBeingRead,
      @Schema(
              description =
                  "Earlier incarnations, of which nothing is deleted until they are released.")
          long incarnations,
      @Schema(description = "Objects and block volumes that could not be compacted.")
          long damagedFiles) {}

  static final GcStatus NONE = new GcStatus("none", null, null, null, 0, 0, 0, 0, 0, 0, null, null);

  /**
   * Reads {@code gc_run}, with whether a gateway is {@code alive}, and the preserved {@code
   * incarnations}.
   */
  static GcStatus read(ResultSet row) throws SQLException {
    Instant finishedAt = Columns.instantOrNull(row, "finished_at");
    String problem = row.getString("problem");
    String underWay = row.getBoolean("alive") ? "running" : "waiting";
    String ended = problem == null ? "done" : "failed";
    return new GcStatus(
        finishedAt == null ? underWay : ended,
        finishedAt == null ? Phase.valueOf(row.getString("phase")).activity() : null,
        Columns.instant(row, "started_at"),
        finishedAt,
        row.getLong("freed_blobs"),
        row.getLong("freed_bytes"),
        row.getLong("ended_uploads"),
        row.getLong("moved_objects"),
        row.getLong("compacted_volumes"),
        row.getLong("orphans"),
        finishedAt == null
            ? null
            : new GcKept(
                row.getLong("open_uploads"),
                row.getLong("blobs_in_grace"),
                row.getLong("blobs_in_checkpoints"),
                row.getLong("blobs_in_snapshots"),
                row.getLong("blobs_being_read"),
                row.getLong("incarnations"),
                row.getLong("damaged_files")),
        problem);
  }
}
