package io.sealgate.buckets;

import static io.sealgate.buckets.SettingException.check;

import io.sealgate.contract.Lifecycle;
import io.sealgate.contract.LifecycleRule;
import io.sealgate.contract.LifecycleRule.ExpirationCase;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.SettingProblem.Kind;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** When a bucket's lifecycle rules end a version or an upload. Times are in epoch seconds. */
public final class LifecycleRules {
  /** When, and by which rule. */
  public record Expiry(long epochSeconds, String ruleId) {}

  public static final int MOST_KEPT = 100;

  private static final int MOST_RULES = 1000;
  private static final int LONGEST_ID = 255;
  private static final long DAY_SECONDS = 86_400;

  private LifecycleRules() {}

  /** For a current version that is no delete marker. */
  public static Optional<Expiry> ofCurrent(Lifecycle rules, ObjectEntry object) {
    return earliest(
        covering(rules, object)
            .filter(rule -> rule.hasExpireAfterDays() || rule.hasExpireAtEpochSeconds()),
        rule -> expiryOf(rule, object));
  }

  /** For a delete marker that is all that is left of its key. */
  public static Optional<Expiry> ofLoneMarker(Lifecycle rules, ObjectEntry marker) {
    return earliest(
        covering(rules, marker)
            .filter(rule ->
                rule.getExpireLoneMarkers()
                    || rule.hasExpireAfterDays()
                    || rule.hasExpireAtEpochSeconds()),
        rule -> rule.getExpireLoneMarkers() ? 0 : expiryOf(rule, marker));
  }

  /**
   * For a version or delete marker that has been replaced.
   *
   * @param newer how many of the key's noncurrent versions are newer
   */
  public static Optional<Expiry> ofNoncurrent(
      Lifecycle rules, ObjectEntry version, long replacedAt, int newer) {
    return earliest(
        covering(rules, version)
            .filter(rule -> rule.hasNoncurrentDays() && newer >= rule.getNoncurrentKept()),
        rule -> midnightAfter(replacedAt, rule.getNoncurrentDays()));
  }

  public static Optional<Expiry> ofUpload(Lifecycle rules, String key, long createdAt) {
    return earliest(
        under(rules, key).filter(LifecycleRule::hasAbortUploadsAfterDays),
        rule -> midnightAfter(createdAt, rule.getAbortUploadsAfterDays()));
  }

  private static long expiryOf(LifecycleRule rule, ObjectEntry object) {
    return rule.hasExpireAfterDays()
        ? midnightAfter(object.getModifiedEpochSeconds(), rule.getExpireAfterDays())
        : rule.getExpireAtEpochSeconds();
  }

  private static long midnightAfter(long start, int days) {
    return (Math.floorDiv(start, DAY_SECONDS) + days + 1) * DAY_SECONDS;
  }

  private static Optional<Expiry> earliest(
      Stream<LifecycleRule> rules, ToLongFunction<LifecycleRule> time) {
    return rules
        .map(rule -> new Expiry(time.applyAsLong(rule), rule.getId()))
        .min(Comparator.comparingLong(Expiry::epochSeconds));
  }

  private static Stream<LifecycleRule> under(Lifecycle rules, String key) {
    return rules.getRulesList().stream()
        .filter(rule -> rule.getEnabled() && key.startsWith(rule.getPrefix()));
  }

  private static Stream<LifecycleRule> covering(Lifecycle rules, ObjectEntry entry) {
    long size = entry.getSizeBytes();
    return under(rules, entry.getKey())
        .filter(rule -> entry.getSettings().getTags().getTagsList().containsAll(rule.getTagsList()))
        .filter(rule -> !rule.hasLargerThanBytes() || size > rule.getLargerThanBytes())
        .filter(rule -> !rule.hasSmallerThanBytes() || size < rule.getSmallerThanBytes());
  }

  /** Returns them with an ID on each. */
  static Lifecycle checked(Lifecycle lifecycle) {
    check(
        lifecycle.getRulesCount() >= 1 && lifecycle.getRulesCount() <= MOST_RULES,
        Kind.MALFORMED,
        "There must be 1 to 1,000 lifecycle rules.");
    Set<String> ids = new HashSet<>();
    Lifecycle.Builder named = Lifecycle.newBuilder();
    for (LifecycleRule rule : lifecycle.getRulesList()) {
      String id = rule.getId().isEmpty() ? UUID.randomUUID().toString() : rule.getId();
      check(
          id.length() <= LONGEST_ID,
          Kind.INVALID_ARGUMENT,
          "A rule's ID has at most 255 characters.");
      check(ids.add(id), Kind.INVALID_ARGUMENT, "Two rules have the ID " + id + ".");
      checkFilter(rule);
      checkActions(rule);
      named.addRules(rule.toBuilder().setId(id));
    }
    return named.build();
  }

  private static void checkFilter(LifecycleRule rule) {
    TagRules.checkForObject(rule.getTagsList());
    check(
        rule.getLargerThanBytes() >= 0
            && (!rule.hasSmallerThanBytes()
                || rule.getSmallerThanBytes() > rule.getLargerThanBytes()),
        Kind.INVALID_ARGUMENT,
        "No object can have a size between the rule's two limits.");
    check(
        (rule.getTagsCount() == 0 && !rule.hasLargerThanBytes() && !rule.hasSmallerThanBytes())
            || (!rule.hasAbortUploadsAfterDays() && !rule.getExpireLoneMarkers()),
        Kind.INVALID_REQUEST,
        "A rule for uploads or delete markers cannot filter by tag or size.");
  }

  private static void checkActions(LifecycleRule rule) {
    check(
        rule.getExpirationCase() != ExpirationCase.EXPIRATION_NOT_SET
            || rule.hasNoncurrentDays()
            || rule.hasAbortUploadsAfterDays(),
        Kind.INVALID_REQUEST,
        "A lifecycle rule needs an action.");
    check(
        (!rule.hasExpireAfterDays() || rule.getExpireAfterDays() > 0)
            && (!rule.hasNoncurrentDays() || rule.getNoncurrentDays() > 0)
            && (!rule.hasAbortUploadsAfterDays() || rule.getAbortUploadsAfterDays() > 0),
        Kind.INVALID_ARGUMENT,
        "A number of days must be at least 1.");
    check(
        rule.getExpireAtEpochSeconds() % DAY_SECONDS == 0,
        Kind.INVALID_ARGUMENT,
        "A rule's date must be at midnight UTC.");
    check(
        !rule.hasNoncurrentKept()
            || (rule.hasNoncurrentDays()
                && rule.getNoncurrentKept() >= 1
                && rule.getNoncurrentKept() <= MOST_KEPT),
        Kind.INVALID_ARGUMENT,
        "A rule can keep 1 to 100 newer noncurrent versions, and then needs a number of days too.");
  }
}
