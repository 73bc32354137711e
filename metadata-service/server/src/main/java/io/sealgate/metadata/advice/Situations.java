package io.sealgate.metadata.advice;

import io.sealgate.advisor.Choice;
import io.sealgate.advisor.HeldDisk;
import io.sealgate.advisor.HeldObjects;
import io.sealgate.advisor.Holdings;
import io.sealgate.advisor.Situation;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.statistics.WorkloadHistory;
import io.sealgate.metadata.volumes.Volumes;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads what a volume holds, and all that it has been used for. */
@Component
final class Situations {
  // Sizes are grouped to within 4 KiB, or a thousandth. Blocks are whole or short alike in a group.
  // The ETag of a multipart object ends in its number of parts.
  private static final String OBJECT_SIZES =
      """
      SELECT sum(size_bytes), parts, count(*)
      FROM (SELECT size_bytes, coalesce(substring(etag FROM '-(\\d{1,5})"?$')::integer, 1) AS parts
            FROM objects WHERE volume_id = ? AND NOT delete_marker) o
      GROUP BY parts, size_bytes % 4096 = 0, size_bytes % 16384 = 0, size_bytes % 65536 = 0,
               CASE WHEN size_bytes < 4194304 THEN size_bytes / 4096
                    ELSE -floor(1000 * ln(size_bytes::float8)) END
      """;

  private static final String DISK =
      """
      SELECT size_bytes, mapped_bytes, integrity_bytes, counter_intervals
      FROM block_volumes WHERE volume_id = ?
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final WorkloadHistory history;

  Situations(JdbcClient jdbc, Transactions transactions, WorkloadHistory history) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.history = history;
  }

  Situation of(Volumes.Found found) {
    Volume volume = found.volume();
    return new Situation(
        new Choice(volume.getScheme(), volume.getBlockBytes()),
        found.block() ? disk(volume) : transactions.scan(() -> objects(volume)),
        history.total(volume.getId()));
  }

  private Holdings disk(Volume volume) {
    return jdbc.sql(DISK)
        .param(volume.getId())
        .query((row, index) ->
            new HeldDisk(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4)))
        .optional()
        .orElseThrow(() -> Volumes.missing(volume.getName()));
  }

  private Holdings objects(Volume volume) {
    HeldObjects objects = new HeldObjects();
    RowCallbackHandler add = row -> objects.add(row.getLong(1), row.getInt(2), row.getLong(3));
    jdbc.sql(OBJECT_SIZES).param(volume.getId()).query(add);
    return objects;
  }
}
