package io.sealgate.metadata.volumes;

import com.google.common.base.Ascii;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.TextFormat;
import io.sealgate.buckets.BucketRules;
import io.sealgate.buckets.SettingException;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.ChangeBucketRequest;
import io.sealgate.contract.ChangeBucketResponse;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.users.Users;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Changes a bucket's settings, one at a time. Each request that begins afterwards goes by the
 * change.
 */
@Component
public final class BucketChanges {
  private static final int MOST_LOGGED_CHARACTERS = 2000;

  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final StoredSettings stored;
  private final Users users;
  private final AuditLog audit;

  BucketChanges(
      JdbcClient jdbc,
      Transactions transactions,
      StoredSettings stored,
      Users users,
      AuditLog audit) {
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.stored = stored;
    this.users = users;
    this.audit = audit;
  }

  public ChangeBucketResponse apply(ChangeBucketRequest request) {
    ChangeBucketResponse.Builder response = ChangeBucketResponse.newBuilder();
    try {
      return transactions.run(() -> change(request))
          ? response.build()
          : response.setRefusal(Refusal.NO_SUCH_VOLUME).build();
    } catch (SettingException declined) {
      return response.setProblem(declined.problem()).build();
    }
  }

  /**
   * What the settings would be. Changes nothing, and throws a {@link SettingException} to decline.
   */
  public BucketSettings preview(Volume volume, int setting, BucketSettings value) {
    return BucketRules.change(
        volume, stored.read(volume.getId()).getSettings(), setting, value, users::refs);
  }

  /** Returns false if the bucket is gone. */
  private boolean change(ChangeBucketRequest request) {
    long id = request.getVolumeId();
    Locks.holdVolume(jdbc, id);
    Optional<Volume> volume =
        jdbc.sql("SELECT * FROM buckets WHERE id = ?")
            .param(id)
            .query((row, index) -> Volumes.read(row))
            .optional();
    if (volume.isEmpty()) {
      return false;
    }
    BucketSettings old = stored.read(id).getSettings();
    BucketSettings next =
        BucketRules.change(
            volume.get(), old, request.getSetting(), request.getValue(), users::refs);
    if (request.getSetting() == BucketSettings.LIFECYCLE_FIELD_NUMBER) {
      jdbc.sql("DELETE FROM lifecycle_passes WHERE volume_id = ?").param(id).update();
      jdbc.sql("INSERT INTO lifecycle_passes (volume_id) SELECT ? WHERE ?")
          .params(id, next.hasLifecycle())
          .update();
    }
    if (!next.equals(old)) {
      stored.write(id, next);
      FieldDescriptor field =
          BucketSettings.getDescriptor().findFieldByNumber(request.getSetting());
      audit.record(
          Act.by(request.getUser(), "bucket.change")
              .onVolume(volume.get().getName())
              .with("setting", field.getJsonName())
              .with("value", describe(request.getValue())));
    }
    return true;
  }

  /** For the audit log. Null for no settings. */
  static @Nullable String describe(BucketSettings settings) {
    String text = TextFormat.printer().emittingSingleLine(true).printToString(settings).strip();
    return text.isEmpty() ? null : Ascii.truncate(text, MOST_LOGGED_CHARACTERS, "...");
  }
}
