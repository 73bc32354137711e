package io.sealgate.metadata.checkpoints;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.keyproviders.Fingerprint;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Describes the checkpoints, and what is wrong with them. */
@Component
public final class CheckpointReports {
  /** A checkpoint that is, or may be, on the backends. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Checkpoint(
      long number,
      Instant takenAt,
      long sizeBytes,
      @Schema(description = "The fingerprint of the master key that opens it.") String masterKey,
      @Schema(description = "That of the escrow key, if there was one.") @Nullable String escrow,
      @Schema(description = "False while no gateway has confirmed it.") boolean stored) {}

  /** The schedule, and how it is going. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record CheckpointStatus(
      @Schema(description = "0 if none is taken unasked.") long everySeconds,
      int keep,
      @Nullable Checkpoint latest,
      @Schema(description = "One has been asked for, or is due.") boolean pending,
      @Schema(description = "One has been due for longer than the interval.") boolean overdue,
      @Schema(description = "Why the last attempt failed.") @Nullable String problem,
      @Nullable Instant kitSavedAt) {
    /** A sentence, if new writes could not be recovered for longer than was planned. */
    public Optional<String> trouble() {
      if (problem != null) {
        return Optional.of("The last checkpoint failed: " + problem.replaceFirst("\\.?$", "."));
      }
      return overdue ? Optional.of("A checkpoint is overdue.") : Optional.empty();
    }
  }

  private static final String STATUS =
      """
      SELECT *, %s AS pending,
        every_seconds > 0 AND due_at + every_seconds * interval '1 second' < now() AS overdue
      FROM checkpointing WHERE only_row
      """
          .formatted(Checkpoints.PENDING);

  private final JdbcClient jdbc;

  CheckpointReports(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** The newest first. */
  List<Checkpoint> list() {
    return jdbc.sql("SELECT * FROM checkpoints WHERE size_bytes IS NOT NULL ORDER BY number DESC")
        .query((row, index) ->
            new Checkpoint(
                row.getLong("number"),
                Columns.instant(row, "begun_at"),
                row.getLong("size_bytes"),
                new Fingerprint(row.getString("master_key")).brief(),
                row.getString("escrow"),
                row.getObject("stored_at") != null))
        .list();
  }

  public CheckpointStatus status() {
    Checkpoint latest = list().stream().filter(Checkpoint::stored).findFirst().orElse(null);
    return jdbc.sql(STATUS)
        .query((row, index) ->
            new CheckpointStatus(
                row.getLong("every_seconds"),
                row.getInt("keep"),
                latest,
                row.getBoolean("pending"),
                row.getBoolean("overdue"),
                row.getString("problem"),
                Columns.instantOrNull(row, "kit_saved_at")))
        .single();
  }
}
