package io.sealgate.buckets;

import static io.sealgate.buckets.SettingException.check;

import io.sealgate.contract.ObjectLock;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Retention;
import io.sealgate.contract.RetentionMode;
import io.sealgate.contract.SettingProblem.Kind;
import java.time.Instant;
import java.time.ZoneOffset;

/** Object lock: what a retention or a legal hold forbids. */
public final class LockRules {
  private static final int MOST_DAYS = 36_500;
  private static final int MOST_YEARS = 100;

  private LockRules() {}

  /** A legal hold has no end. */
  public static long lockedUntilEpochMillis(ObjectSettings settings) {
    return settings.getLegalHold() ? Long.MAX_VALUE : settings.getRetention().getUntilEpochMillis();
  }

  public static boolean mayRemove(ObjectSettings settings, boolean bypassGovernance, Instant now) {
    return !settings.getLegalHold()
        && mayReplace(
            settings.getRetention(), Retention.getDefaultInstance(), bypassGovernance, now);
  }

  /**
   * A retention in force can be made longer. Any other change takes a bypass, which compliance has
   * not.
   */
  public static boolean mayReplace(
      Retention old, Retention next, boolean bypassGovernance, Instant now) {
    return old.getUntilEpochMillis() <= now.toEpochMilli()
        || (next.getMode() == old.getMode()
            && next.getUntilEpochMillis() >= old.getUntilEpochMillis())
        || (bypassGovernance && old.getMode() == RetentionMode.GOVERNANCE);
  }

  /** The settings of a version that is stored now. */
  public static ObjectSettings withDefault(ObjectSettings asked, ObjectLock lock, Instant now) {
    if (asked.hasRetention() || lock.getDefaultMode() == RetentionMode.NO_RETENTION) {
      return asked;
    }
    Instant until =
        now.atOffset(ZoneOffset.UTC)
            .plusYears(lock.getDefaultYears())
            .plusDays(lock.getDefaultDays())
            .toInstant();
    return asked.toBuilder()
        .setRetention(
            Retention.newBuilder()
                .setMode(lock.getDefaultMode())
                .setUntilEpochMillis(until.toEpochMilli()))
        .build();
  }

  static void checkDefault(ObjectLock lock) {
    int periods = (lock.hasDefaultDays() ? 1 : 0) + (lock.hasDefaultYears() ? 1 : 0);
    check(
        periods == (lock.getDefaultMode() == RetentionMode.NO_RETENTION ? 0 : 1),
        Kind.MALFORMED,
        "A default retention has a mode, and either days or years.");
    check(
        periods == 0
            || (lock.getDefaultDays() >= 1 && lock.getDefaultDays() <= MOST_DAYS)
            || (lock.getDefaultYears() >= 1 && lock.getDefaultYears() <= MOST_YEARS),
        Kind.INVALID_RETENTION_PERIOD,
        "A default retention is from 1 day to 100 years.");
  }
}
