package io.sealgate.metadata.volumes;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.PlaintextPolicy;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.access.Caller;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.gateways.GatewaySync;
import io.sealgate.metadata.volumekeys.Forgery;
import io.sealgate.metadata.volumekeys.KeyObjects;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Changes a volume's settings: all that one request names, or none. */
@Component
final class VolumeChanges {
  /** The largest block. */
  private static final long MIN_REWRITE_BYTES_PER_SECOND = 64 * 1024;

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final Volumes volumes;
  private final BlockVolumes blockVolumes;
  private final RewriteJobs rewrites;
  private final GatewaySync gateways;
  private final AuditLog audit;
  private final Forgery forgery;
  private final KeyObjects keyObjects;

  VolumeChanges(
      JdbcClient jdbc,
      Transactions transactions,
      Volumes volumes,
      BlockVolumes blockVolumes,
      RewriteJobs rewrites,
      GatewaySync gateways,
      AuditLog audit,
      Forgery forgery,
      KeyObjects keyObjects) {
    this.forgery = forgery;
    this.keyObjects = keyObjects;
    this.audit = audit;
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.volumes = volumes;
    this.blockVolumes = blockVolumes;
    this.rewrites = rewrites;
    this.gateways = gateways;
  }

  void apply(String name, VolumeChange change, Caller caller) {
    RequestException.check(
        !change.isEmpty(), "Name something to change, such as scheme or sizeBytes.");
    Long sizeBytes = change.sizeBytes();
    long id =
        (sizeBytes == null ? volumes.require(name).volume() : volumes.requireBlock(name, "a size"))
            .getId();
    transactions.perform(() -> {
      Locks.holdPeople(jdbc);
      Volume volume = lock(id, name);
      if (sizeBytes != null) {
        BlockSpec.checkSize(sizeBytes, blockBytes(volume, change));
        blockVolumes.grow(volume, sizeBytes);
      }
      if (!change.plaintextChoice().isEmpty()) {
        changePlaintext(volume, change.plaintextChoice());
      }
      Long bytesPerSecond = change.rewriteBytesPerSecond();
      if (bytesPerSecond != null) {
        throttle(id, bytesPerSecond);
      }
      Long quotaBytes = change.quotaBytes();
      if (quotaBytes != null) {
        limit(id, quotaBytes, caller);
      }
      if (change.changesSealing()) {
        changeSealing(volume, change);
      }
      audit.record(
          Act.by(caller.name(), "volume.change")
              .onVolume(name)
              .with("scheme", change.scheme())
              .with("blockSizeBytes", change.blockSizeBytes())
              .with("plaintext", change.plaintext())
              .with("preset", change.preset())
              .with("reuseThreshold", change.reuseThreshold())
              .with("rewriteBytesPerSecond", bytesPerSecond)
              .with("sizeBytes", sizeBytes)
              .with("quotaBytes", quotaBytes));
    });
    if (sizeBytes != null) {
      blockVolumes.awaitHolder(id, sizeBytes);
    }
    if (change.changesSealing()) {
      // What a gateway that misses this still seals the old way is rewritten with the rest.
      gateways.await(id);
    }
  }

  void pauseRewrite(String name, boolean paused, Caller caller) {
    transactions.perform(() -> {
      if (rewrites.setPaused(name, paused)) {
        audit.record(
            Act.by(caller.name(), paused ? "rewrite.pause" : "rewrite.resume").onVolume(name));
      }
    });
  }

  /** Waits out the volume's commits, so that each lands wholly before or after the change. */
  private Volume lock(long id, String name) {
    Locks.holdVolume(jdbc, id);
    return jdbc.sql("SELECT * FROM volumes WHERE id = ?")
        .param(id)
        .query((row, index) -> Volumes.read(row))
        .optional()
        .orElseThrow(() -> Volumes.missing(name));
  }

  private void changeSealing(Volume volume, VolumeChange change) {
    String scheme = requireNonNullElse(change.scheme(), volume.getScheme());
    VolumeSpec.checkScheme(scheme);
    Volumes.refuseIfEndToEnd(volume, "rewrites run");
    int blockBytes = blockBytes(volume, change);
    if (scheme.equals(volume.getScheme()) && blockBytes == volume.getBlockBytes()) {
      rewrites.retryDamaged(volume.getId());
      return;
    }
    keyObjects.refresh(volume);
    forgery.allowChange(volume, scheme);
    jdbc.sql("UPDATE volumes SET scheme = ?, block_bytes = ? WHERE id = ?")
        .params(scheme, blockBytes, volume.getId())
        .update();
    rewrites.start(volume.getId());
  }

  private void throttle(long id, long bytesPerSecond) {
    RequestException.checkField(
        "rewriteBytesPerSecond",
        bytesPerSecond == 0 || bytesPerSecond >= MIN_REWRITE_BYTES_PER_SECOND,
        "The throttle must be at least 64 KiB a second, or 0 for none.");
    jdbc.sql("UPDATE volumes SET rewrite_bytes_per_second = ? WHERE id = ?")
        .params(bytesPerSecond, id)
        .update();
  }

  private void limit(long id, long quotaBytes, Caller caller) {
    if (!caller.isAdministrator()) {
      throw new RequestException(Reason.FORBIDDEN, "Only an administrator may set a quota.");
    }
    RequestException.checkField(
        "quotaBytes", quotaBytes >= 0, "A quota is a number of bytes, or 0 for none.");
    int changed =
        jdbc.sql("UPDATE volumes SET quota_bytes = ? WHERE id = ? AND kind = 'object'")
            .params(quotaBytes, id)
            .update();
    RequestException.checkField(
        "quotaBytes", changed > 0, "A block volume has a size, and no quota.");
  }

  private void changePlaintext(Volume volume, PlaintextChoice choice) {
    PlaintextPolicy policy = choice.applyTo(volume.getPlaintext());
    jdbc.sql("UPDATE volumes SET plaintext_mode = ?, reuse_threshold = ? WHERE id = ?")
        .params(policy.getMode().name(), policy.getThresholdRequests(), volume.getId())
        .update();
  }

  private static int blockBytes(Volume volume, VolumeChange change) {
    int blockBytes = requireNonNullElse(change.blockSizeBytes(), volume.getBlockBytes());
    VolumeSpec.checkBlockSize(blockBytes);
    return blockBytes;
  }
}
