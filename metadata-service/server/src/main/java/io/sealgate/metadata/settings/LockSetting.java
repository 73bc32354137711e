package io.sealgate.metadata.settings;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.contract.ObjectLock;
import io.sealgate.metadata.volumes.Spelling;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Object lock is on. With a mode and a period, each new version is retained. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record LockSetting(
    @Schema(description = "The default retention: governance or compliance.") @Nullable String mode,
    @Nullable Integer days,
    @Nullable Integer years) {
  static LockSetting of(ObjectLock lock) {
    return new LockSetting(
        Spelling.RETENTION.of(lock.getDefaultMode()),
        lock.hasDefaultDays() ? lock.getDefaultDays() : null,
        lock.hasDefaultYears() ? lock.getDefaultYears() : null);
  }

  ObjectLock toMessage() {
    ObjectLock.Builder lock = ObjectLock.newBuilder();
    Optional.ofNullable(mode).map(Spelling.RETENTION::parse).ifPresent(lock::setDefaultMode);
    Optional.ofNullable(days).ifPresent(lock::setDefaultDays);
    Optional.ofNullable(years).ifPresent(lock::setDefaultYears);
    return lock.build();
  }
}
