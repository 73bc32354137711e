package io.sealgate.metadata.volumes;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.PlaintextPolicy;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Changes a volume's settings: all that one request names, or none. */
@Component
final class VolumeChanges {
  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final Volumes volumes;
  private final BlockVolumes blockVolumes;

  VolumeChanges(
      JdbcClient jdbc, Transactions transactions, Volumes volumes, BlockVolumes blockVolumes) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.volumes = volumes;
    this.blockVolumes = blockVolumes;
  }

  void apply(String name, VolumeChange change) {
    RequestException.check(
        !change.isEmpty(), "Name something to change, such as scheme or sizeBytes.");
    Long sizeBytes = change.sizeBytes();
    long id =
        (sizeBytes == null ? volumes.require(name).volume() : volumes.requireBlock(name, "a size"))
            .getId();
    transactions.perform(() -> {
      Volume volume = lock(id, name);
      if (sizeBytes != null) {
        BlockSpec.checkSize(sizeBytes, blockBytes(volume, change));
        blockVolumes.grow(volume, sizeBytes);
      }
      if (!change.plaintextChoice().isEmpty()) {
        changePlaintext(volume, change.plaintextChoice());
      }
      if (change.changesSealing()) {
        changeSealing(volume, change);
      }
    });
    if (sizeBytes != null) {
      blockVolumes.awaitHolder(id, sizeBytes);
    }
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
    jdbc.sql("UPDATE volumes SET scheme = ?, block_bytes = ? WHERE id = ?")
        .params(scheme, blockBytes(volume, change), volume.getId())
        .update();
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
