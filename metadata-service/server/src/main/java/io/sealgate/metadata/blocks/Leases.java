package io.sealgate.metadata.blocks;

import io.sealgate.contract.AttachRequest;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.Attestation;
import io.sealgate.contract.Lease;
import io.sealgate.contract.LeaseState;
import io.sealgate.contract.SaveReservationsRequest;
import io.sealgate.contract.SetLeaseUseRequest;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.LeaseSql;
import io.sealgate.metadata.database.LeaseTerm;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.snapshots.Restores;
import io.sealgate.metadata.timeline.Timeline;
import io.sealgate.metadata.volumes.BlockRow;
import io.sealgate.metadata.volumes.Volumes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Grants leases, and keeps what belongs to one.
 *
 * <p>Invariant: a lease is renewed, replaced or voided only under the lock on its volume's row, and
 * a renewal checks the token there. So either a successor sees the renewal and waits, or the holder
 * learns that its lease is gone.
 */
@Component
public final class Leases {
  private static final int MAX_RESERVATIONS_BYTES = 64 * 1024;

  private static final String GRANT =
      """
      WITH granted AS (
        UPDATE block_volumes SET %s,
          lease_token = nextval('lease_tokens'), lease_gateway = :gateway, lease_in_use = :inUse,
          lease_renewed_at = clock_timestamp(), lease_term = :term * interval '1 millisecond',
          lease_first_sequence = sequence + 1, lease_told_size_bytes = size_bytes,
          lease_use_number = 0, reservations_number = 0,
          lease_key_version = (SELECT key_version FROM volumes WHERE id = :volume)
        WHERE volume_id = :volume RETURNING *)
      SELECT * FROM granted, volumes WHERE id = :volume
      """
          .formatted(LeaseSql.NOTE_CACHE_LOSS);

  // A repeat renews too, and so does an overtaken call: the gateway counts from when it sent each.
  private static final String SET_USE =
      """
      lease_renewed_at = greatest(lease_renewed_at, clock_timestamp()),
      lease_in_use = CASE WHEN :number >= lease_use_number THEN :inUse ELSE lease_in_use END,
      lease_use_number = greatest(lease_use_number, :number)
      """;

  private static final String SAVE_RESERVATIONS =
      """
      reservations = CASE WHEN :number >= reservations_number THEN :saved ELSE reservations END,
      reservations_number = greatest(reservations_number, :number)
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final Restores restores;
  private final LeaseTerm term;
  private final HostLogins logins;

  Leases(
      JdbcClient jdbc,
      Transactions transactions,
      Restores restores,
      LeaseTerm term,
      HostLogins logins) {
    this.logins = logins;
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.restores = restores;
    this.term = term;
  }

  /**
   * First finishes any restore, in steps that are kept even if the caller gives up.
   *
   * @param abandoned whether the caller has given up: it may have a lease from its next try by now
   */
  public AttachResponse attach(AttachRequest request, BooleanSupplier abandoned) {
    while (true) {
      Optional<AttachResponse> response = transactions.run(() -> tryAttach(request, abandoned));
      if (response.isPresent()) {
        return response.get();
      }
    }
  }

  public LeaseState setUse(SetLeaseUseRequest request) {
    checkNumber(request.getNumber());
    Lease lease = request.getLease();
    LeaseState state = request.hasLogin() ? transactions.run(() -> admit(request)) : renew(request);
    return state.getHeld()
        ? state.toBuilder()
            .addAllWithdrawnLogins(logins.withdrawn(List.of(lease)).get(lease.getToken()))
            .build()
        : state;
  }

  private LeaseState admit(SetLeaseUseRequest request) {
    Locks.sharePeople(jdbc);
    LeaseState state = renew(request);
    if (state.getHeld()) {
      logins.begin(request.getLease(), request.getLogin());
    }
    return state;
  }

  private LeaseState renew(SetLeaseUseRequest request) {
    return update(
        request.getLease(),
        SET_USE,
        Map.of("number", request.getNumber(), "inUse", request.getInUse()));
  }

  public LeaseState saveReservations(SaveReservationsRequest request) {
    checkNumber(request.getNumber());
    RequestException.check(
        request.getReservations().size() <= MAX_RESERVATIONS_BYTES,
        "The reservations must take at most 64 KiB.");
    return update(
        request.getLease(),
        SAVE_RESERVATIONS,
        Map.of("number", request.getNumber(), "saved", request.getReservations().toByteArray()));
  }

  public LeaseState clearCacheLoss(Lease lease) {
    return update(lease, "cache_lost = false", Map.of());
  }

  /**
   * Neither locks nor renews. A lease that is held now was held at every moment since its grant.
   */
  public LeaseState state(Lease lease) {
    return stateFrom(
        jdbc.sql("SELECT size_bytes FROM block_volumes WHERE volume_id = ? AND lease_token = ?")
            .params(lease.getVolumeId(), lease.getToken()));
  }

  static LeaseState held(long sizeBytes) {
    return LeaseState.newBuilder().setHeld(true).setSizeBytes(sizeBytes).build();
  }

  private Optional<AttachResponse> tryAttach(AttachRequest request, BooleanSupplier abandoned) {
    // An older disk under a mounted file system would be worse than none.
    Timeline.share(jdbc).refuseIfRolledBack();
    BlockRow row = BlockRow.lock(jdbc, request.getVolumeId());
    if (abandoned.getAsBoolean()) {
      throw new RequestException(Reason.SUPERSEDED, "The caller has given up.");
    }
    // A request may arrive after its gateway has taken a later lease, and serves hosts under that.
    // An unused lease in its place would let another gateway in before the first has noticed.
    boolean mayReplace = row.leaseGateway() == request.getGateway() && !request.getUnused();
    if (row.busyMillis() > 0 && !mayReplace) {
      return Optional.of(AttachResponse.newBuilder().setWaitMillis(row.busyMillis()).build());
    }
    if (row.restoring()) {
      restores.step(request.getVolumeId());
      return Optional.empty();
    }
    logins.endAll(request.getVolumeId());
    return Optional.of(
        jdbc.sql(GRANT)
            .param("volume", request.getVolumeId())
            .param("gateway", request.getGateway())
            .param("inUse", !request.getUnused())
            .param("term", term.withMargin().toMillis())
            .query((granted, index) -> readGrant(granted))
            .single());
  }

  private AttachResponse readGrant(ResultSet row) throws SQLException {
    return AttachResponse.newBuilder()
        .setLease(
            Lease.newBuilder()
                .setVolumeId(row.getLong("volume_id"))
                .setToken(row.getLong("lease_token")))
        .setLeaseMillis(term.length().toMillis())
        .setVolume(Volumes.read(row))
        .setSizeBytes(row.getLong("size_bytes"))
        .setWriteBack(row.getBoolean("write_back"))
        .setCacheLost(row.getBoolean("cache_lost"))
        .setSerial(Columns.bytes(row, "serial"))
        .setRoot(Columns.bytes(row, "root"))
        .setAttestation(Columns.message(row, "attestation", Attestation.parser()))
        .setSequence(row.getLong("sequence"))
        .setStoredBytes(row.getLong("stored_bytes"))
        .setReservations(Columns.bytes(row, "reservations"))
        .build();
  }

  private LeaseState update(Lease lease, String assignments, Map<String, Object> values) {
    return stateFrom(
        jdbc.sql(
                "UPDATE block_volumes SET "
                    + assignments
                    + " WHERE volume_id = :volume AND lease_token = :token RETURNING size_bytes")
            .params(values)
            .param("volume", lease.getVolumeId())
            .param("token", lease.getToken()));
  }

  private static LeaseState stateFrom(JdbcClient.StatementSpec sizeIfHeld) {
    return sizeIfHeld
        .query((row, index) -> held(row.getLong(1)))
        .optional()
        .orElse(LeaseState.getDefaultInstance());
  }

  private static void checkNumber(long number) {
    RequestException.check(number >= 0, "A call's number must not be negative.");
  }
}
