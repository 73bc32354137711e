package io.sealgate.metadata.scrubs;

import io.sealgate.contract.Lease;
import io.sealgate.contract.ReportDamageRequest;
import io.sealgate.contract.ReportVolumeDamageRequest;
import io.sealgate.contract.ScrubFinding;
import io.sealgate.contract.StoredFile;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.events.DamagedRanges;
import io.sealgate.metadata.events.Events;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps what a scrub finds. Findings come in the order of their files and offsets. */
@Component
final class ScrubFindings {
  private static final int MOST_LISTED = 10_000;

  private static final String WIDEN =
      """
      UPDATE scrub_findings SET end_bytes = greatest(end_bytes, :end)
      WHERE volume_id = :volume AND repaired = :repaired AND name = :name AND offset_bytes = (
        SELECT max(offset_bytes) FROM scrub_findings
        WHERE volume_id = :volume AND repaired = :repaired AND name = :name)
        AND (NOT :block OR (end_bytes >= :offset AND offset_bytes <= :offset))
      """;

  private final JdbcClient jdbc;
  private final Events events;
  private final DamagedRanges ranges;

  ScrubFindings(JdbcClient jdbc, Events events, DamagedRanges ranges) {
    this.jdbc = jdbc;
    this.events = events;
    this.ranges = ranges;
  }

  void record(long volumeId, ScrubFinding finding) {
    Map<String, Object> values =
        Map.of(
            "volume", volumeId,
            "repaired", finding.getRepaired(),
            "name", finding.getFile().getNameBytes().toByteArray(),
            "block", finding.getFile().getBlock(),
            "offset", finding.getOffsetBytes(),
            "end", finding.getOffsetBytes() + finding.getLengthBytes());
    if (jdbc.sql(WIDEN).params(values).update() == 0) {
      String counter = finding.getRepaired() ? "repaired_count" : "damaged_count";
      jdbc.sql(
              """
              WITH counted AS (
                UPDATE scrubs SET %1$s = %1$s + 1 WHERE volume_id = :volume RETURNING %1$s AS number)
              INSERT INTO scrub_findings SELECT :volume, :repaired, :name, :offset, :end
              FROM counted WHERE number <= %2$d ON CONFLICT DO NOTHING
              """
                  .formatted(counter, MOST_LISTED))
          .params(values)
          .update();
    }
    if (!finding.getRepaired() && !finding.getUnreadable()) {
      raiseEvent(volumeId, finding);
    }
  }

  private void raiseEvent(long volumeId, ScrubFinding finding) {
    StoredFile file = finding.getFile();
    if (file.getBlock()) {
      String place = file.getName().isEmpty() ? "" : "in the snapshot " + file.getName() + ", ";
      ranges.record(
          ReportVolumeDamageRequest.newBuilder()
              .setLease(Lease.newBuilder().setVolumeId(volumeId))
              .setCause(place + finding.getCause())
              .setOffsetBytes(finding.getOffsetBytes())
              .setLengthBytes(finding.getLengthBytes())
              .build());
    } else {
      events.recordIfLive(
          ReportDamageRequest.newBuilder()
              .setVolumeId(volumeId)
              .setKey(file.getName())
              .setVersion(file.getVersion())
              .setRoot(file.getRoot())
              .setCause(finding.getCause())
              .setOffsetBytes(finding.getOffsetBytes())
              .setLengthBytes(finding.getLengthBytes())
              .build());
    }
  }

  /**
   * Keys; or ranges of bytes with both ends included, as in {@code 0-4095} or {@code
   * monday:0-4095}.
   */
  List<String> list(long volumeId, boolean block, boolean repaired) {
    return jdbc.sql(
            "SELECT * FROM scrub_findings WHERE volume_id = ? AND repaired = ? ORDER BY name, offset_bytes")
        .params(volumeId, repaired)
        .query((row, index) -> {
          String name = Columns.utf8(row, "name");
          String range = row.getLong("offset_bytes") + "-" + (row.getLong("end_bytes") - 1);
          return !block ? name : name.isEmpty() ? range : name + ":" + range;
        })
        .list();
  }
}
