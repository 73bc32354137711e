package io.sealgate.metadata.rekeying;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.database.LeaseSql;
import io.sealgate.metadata.database.LeaseTerm;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Polling;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.gateways.GatewaySync;
import io.sealgate.metadata.volumekeys.KeyObjects;
import io.sealgate.metadata.volumekeys.VolumeKeys;
import io.sealgate.metadata.volumes.BlockRow;
import io.sealgate.metadata.volumes.RewriteJobs;
import io.sealgate.metadata.volumes.Volumes;
import java.sql.ResultSet;
import java.time.Duration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Gives a volume a new key, and sees that nothing more is committed under the old. */
@Component
public final class KeyRotations {
  private static final String BEHIND =
      """
      volume_id = :volume AND lease_token IS NOT NULL
        AND lease_key_version <> (SELECT key_version FROM volumes WHERE id = :volume)
      """;

  // A lease that expired in an outage may come back with its write cache, so it is given a term.
  private static final String VOID_LEASE =
      LeaseSql.VOID_LEASES
          + "WHERE %s AND (NOT lease_in_use OR (:hadATerm AND %s < clock_timestamp()))"
              .formatted(BEHIND, BlockRow.LEASE_END);

  private final JdbcClient jdbc;
  private final VolumeKeys keys;
  private final KeyObjects keyObjects;
  private final RewriteJobs rewrites;
  private final GatewaySync gateways;
  private final Duration term;

  KeyRotations(
      JdbcClient jdbc,
      VolumeKeys keys,
      KeyObjects keyObjects,
      RewriteJobs rewrites,
      GatewaySync gateways,
      LeaseTerm term) {
    this.jdbc = jdbc;
    this.keys = keys;
    this.keyObjects = keyObjects;
    this.rewrites = rewrites;
    this.gateways = gateways;
    this.term = term.withMargin();
  }

  /** Belongs in a transaction that holds people. Returns the act, with what was done. */
  public Act rotate(Volumes.Found found, Rekeying mode, Act act) {
    Volume volume = found.volume();
    Volumes.refuseIfEndToEnd(volume, "keys are made");
    Locks.holdVolume(jdbc, volume.getId());
    if (found.block()) {
      BlockRow.lock(jdbc, volume.getId());
    }
    ByteString version = VolumeKeys.newVersionId();
    int changed =
        jdbc.sql(
                "UPDATE volumes SET key_version = :key, rekeyed_to = CASE WHEN :now THEN :key ELSE rekeyed_to END WHERE id = :volume")
            .param("key", version.toByteArray())
            .param("now", mode == Rekeying.NOW)
            .param("volume", volume.getId())
            .update();
    if (changed == 0) {
      throw Volumes.missing(volume.getName());
    }
    keys.create(volume.getId(), version);
    if (mode == Rekeying.NOW) {
      jdbc.sql(
              "UPDATE volumes v SET rekeyed_serial = k.serial FROM volume_keys k WHERE k.id = v.rekeyed_to AND v.id = ?")
          .param(volume.getId())
          .update();
      rewrites.start(volume.getId());
    }
    keyObjects.refresh(volume);
    return act.with("mode", mode).with("keyVersion", VolumeKeys.versionName(version));
  }

  /**
   * Returns once no gateway can get new data committed under a former key. On an object volume the
   * commits see to that; on a block volume the holder has changed keys, or has lost its lease.
   */
  public void awaitGateways(Volumes.Found found) {
    long volumeId = found.volume().getId();
    long startNanos = System.nanoTime();
    gateways.awaitOrOutlast(volumeId);
    if (found.block()
        && !Polling.until(
            term.multipliedBy(3),
            () -> hasFollowed(volumeId, System.nanoTime() - startNanos > term.toNanos()))) {
      throw new RequestException(
          Reason.UNAVAILABLE,
          "The volume has a new key, but its gateway cannot flush what it sealed under the old one, and goes on using that; see its log.");
    }
  }

  private boolean hasFollowed(long volumeId, boolean hadATerm) {
    jdbc.sql(VOID_LEASE).param("volume", volumeId).param("hadATerm", hadATerm).update();
    return !jdbc.sql("SELECT FROM block_volumes WHERE " + BEHIND)
        .param("volume", volumeId)
        .query(ResultSet::next);
  }
}
