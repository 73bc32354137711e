package io.sealgate.metadata.statistics;

import io.sealgate.contract.Workload;
import io.sealgate.contract.sums.Workloads;
import io.sealgate.metadata.database.Columns;
import io.swagger.v3.oas.annotations.media.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What was reported of one volume in a stretch of time, and what it last held then, if known. */
record Period(long startEpochSeconds, Workload workload, @Nullable Held held) {
  record Held(
      long logicalBytes,
      long integrityBytes,
      @Schema(description = "Block volumes only.") @Nullable Long counterIntervals) {
    static Held of(Holdings holdings) {
      return new Held(
          holdings.logicalBytes(), holdings.integrityBytes(), holdings.counterIntervals());
    }
  }

  static Period empty(long startEpochSeconds) {
    return new Period(startEpochSeconds, Workloads.NONE, null);
  }

  static Period read(ResultSet row) throws SQLException {
    Long logicalBytes = row.getObject("logical_bytes", Long.class);
    return new Period(
        row.getLong("start_epoch_seconds"),
        Columns.message(row, "workload", Workload.parser()),
        logicalBytes == null
            ? null
            : new Held(
                logicalBytes,
                row.getLong("integrity_bytes"),
                row.getObject("counter_intervals", Long.class)));
  }

  Period followedBy(Period later) {
    return new Period(
        startEpochSeconds,
        Workloads.add(workload, later.workload),
        later.held == null ? held : later.held);
  }
}
