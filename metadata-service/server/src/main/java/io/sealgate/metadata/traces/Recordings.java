package io.sealgate.metadata.traces;

import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.garbage.Chore;
import io.sealgate.metadata.gateways.GatewaySync;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.volumes.Volumes;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Turns recording on and off. Invariant: a volume names a trace, and holds its salt, just while
 * that trace is recording. The volume's row is locked before the trace's.
 */
@Component
final class Recordings implements Chore {
  private static final int KEPT_TRACES = 4;
  private static final int SALT_BYTES = 16;

  // The extra minute lasts until the gateways have been told.
  private static final String INSERT =
      """
      INSERT INTO traces (volume_id, row_limit, ends_at)
      VALUES (?, ?, now() + ? * interval '1 second' + interval '1 minute') RETURNING id
      """;

  private static final String DELETE_OLD =
      """
      DELETE FROM traces WHERE id = ANY (ARRAY (
        SELECT id FROM traces WHERE volume_id = ? ORDER BY id DESC OFFSET ?))
      """;

  private static final String STARTED =
      """
      UPDATE traces SET in_sync = ?, ends_at = now() + ? * interval '1 second'
      WHERE id = ? AND recording
      """;

  private static final String OVER =
      "SELECT volume_id, id FROM traces WHERE recording AND (ends_at <= now() OR row_count = row_limit)";

  private record Over(long volumeId, long id) {}

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final GatewaySync gateways;
  private final AuditLog audit;

  Recordings(JdbcClient jdbc, Transactions transactions, GatewaySync gateways, AuditLog audit) {
    this.audit = audit;
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.gateways = gateways;
  }

  /** Returns the trace's id once every gateway records. */
  long start(Volume volume, long seconds, long rowLimit, Caller caller) {
    doSome();
    long id =
        transactions.run(() -> {
          long started = switchOn(volume, seconds, rowLimit);
          record(caller, "trace.start", volume, started);
          return started;
        });
    jdbc.sql(STARTED).params(gateways.await(volume.getId()), seconds, id).update();
    return id;
  }

  /** Returns once every gateway has handed in its rows. Only the first call's wait counts. */
  void stop(Volume volume, long id, Caller caller) {
    transactions.perform(() -> {
      switchOff(volume.getId(), id);
      record(caller, "trace.stop", volume, id);
    });
    jdbc.sql(
            "UPDATE traces SET in_sync = in_sync AND ?, awaited = true WHERE id = ? AND NOT awaited")
        .params(gateways.await(volume.getId()), id)
        .update();
  }

  void delete(Volume volume, long id, Caller caller) {
    transactions.perform(() -> {
      switchOff(volume.getId(), id);
      jdbc.sql("DELETE FROM traces WHERE id = ?").param(id).update();
      record(caller, "trace.delete", volume, id);
    });
  }

  /** Stops those that are full or out of time. */
  @Override
  public void doSome() {
    jdbc.sql(OVER)
        .query((row, index) -> new Over(row.getLong(1), row.getLong(2)))
        .list()
        .forEach(over -> transactions.perform(() -> switchOff(over.volumeId(), over.id())));
  }

  private long switchOn(Volume volume, long seconds, long rowLimit) {
    long present =
        jdbc.sql("SELECT trace_id FROM volumes WHERE id = ? FOR NO KEY UPDATE")
            .param(volume.getId())
            .query(Long.class)
            .optional()
            .orElseThrow(() -> Volumes.missing(volume.getName()));
    if (present != 0) {
      throw new RequestException(
          Reason.CONFLICT,
          "The volume %s is being recorded already, as trace %d; stop that first."
              .formatted(volume.getName(), present));
    }
    long id = jdbc.sql(INSERT).params(volume.getId(), rowLimit, seconds).query(Long.class).single();
    jdbc.sql("UPDATE volumes SET trace_id = ?, trace_salt = ? WHERE id = ?")
        .params(id, Randomness.bytes(SALT_BYTES), volume.getId())
        .update();
    jdbc.sql(DELETE_OLD).params(volume.getId(), KEPT_TRACES).update();
    return id;
  }

  private void record(Caller caller, String action, Volume volume, long id) {
    audit.record(Act.by(caller.name(), action).onVolume(volume.getName()).with("trace", id));
  }

  private void switchOff(long volumeId, long id) {
    jdbc.sql("UPDATE volumes SET trace_id = 0, trace_salt = '' WHERE id = ? AND trace_id = ?")
        .params(volumeId, id)
        .update();
    jdbc.sql("UPDATE traces SET recording = false, ends_at = now() WHERE id = ? AND recording")
        .param(id)
        .update();
  }
}
