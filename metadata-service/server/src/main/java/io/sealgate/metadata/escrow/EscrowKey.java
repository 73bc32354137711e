package io.sealgate.metadata.escrow;

import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.garbage.Chore;
import io.sealgate.metadata.users.PeopleChanges;
import io.sealgate.metadata.volumekeys.KeyObjects;
import io.sealgate.metadata.volumes.Volumes;
import io.sealgate.sharing.escrow.Escrow;
import io.sealgate.sharing.pgp.PgpCertificate;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps the escrow key's public half, and has volumes' keys wrapped to it. */
@Component
final class EscrowKey implements Chore {
  record EscrowStatus(
      String fingerprint,
      String publicKey,
      int threshold,
      int shares,
      Instant createdAt,
      @Schema(
              description =
                  "Volumes whose keys are not wrapped to it. An end-to-end volume's owner has to do that.")
          List<String> volumesNotCovered) {}

  private static final String NOT_COVERED =
      """
      SELECT v.* FROM escrow e, volumes v WHERE kind <> 'copy' AND NOT EXISTS (
        SELECT FROM key_objects k WHERE k.volume_id = v.id AND k.escrow = e.fingerprint)
      """;

  private final JdbcClient jdbc;
  private final KeyObjects keyObjects;
  private final PeopleChanges changes;
  private volatile boolean caughtUp;

  EscrowKey(JdbcClient jdbc, KeyObjects keyObjects, PeopleChanges changes) {
    this.jdbc = jdbc;
    this.keyObjects = keyObjects;
    this.changes = changes;
  }

  Optional<EscrowStatus> status(Predicate<String> visible) {
    List<String> notCovered =
        notCovered("ORDER BY name").stream().map(Volume::getName).filter(visible).toList();
    return jdbc.sql("SELECT * FROM escrow")
        .query((row, index) ->
            new EscrowStatus(
                row.getString("fingerprint"),
                row.getString("certificate"),
                row.getInt("threshold"),
                row.getInt("shares"),
                Columns.instant(row, "created_at"),
                notCovered))
        .optional();
  }

  void set(PgpCertificate key, int threshold, int shares, boolean replace, Caller caller) {
    Escrow.checkCounts(threshold, shares);
    RequestException.check(key.expiresAt().isEmpty(), "An escrow key must not expire.");
    changes.apply(() -> {
      if (jdbc.sql("DELETE FROM escrow").update() > 0 && !replace) {
        throw new RequestException(
            Reason.CONFLICT,
            "There is an escrow key already; to put a new one in its place, say replace.");
      }
      jdbc.sql(
              "INSERT INTO escrow (fingerprint, certificate, threshold, shares) VALUES (?, ?, ?, ?)")
          .params(key.fingerprint(), key.armoured(), threshold, shares)
          .update();
      return Act.by(caller.name(), "escrow.set")
          .with("fingerprint", key.fingerprint())
          .with("threshold", threshold)
          .with("shares", shares);
    });
    try {
      notCovered("AND NOT end_to_end").forEach(this::cover);
    } finally {
      caughtUp = false;
    }
  }

  /** Finishes what a failure, or a crash before this start, left undone. */
  @Override
  public void doSome() {
    if (!caughtUp) {
      List<Volume> some = notCovered("AND NOT end_to_end LIMIT 10");
      some.forEach(this::cover);
      caughtUp = some.isEmpty();
    }
  }

  private void cover(Volume volume) {
    try {
      keyObjects.current(volume);
    } catch (RequestException e) {
      if (e.reason() != Reason.NOT_FOUND) {
        throw e;
      }
    }
  }

  private List<Volume> notCovered(String more) {
    return jdbc.sql(NOT_COVERED + more).query((row, index) -> Volumes.read(row)).list();
  }
}
