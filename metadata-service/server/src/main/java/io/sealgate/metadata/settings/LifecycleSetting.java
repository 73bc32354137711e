package io.sealgate.metadata.settings;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.contract.LifecycleRule;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One lifecycle rule. A version must meet its prefix, its tags and both sizes. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record LifecycleSetting(
    @Schema(description = "Made up if it is left out.") @Nullable String id,
    @Schema(description = "True if it is left out.") @Nullable Boolean enabled,
    @Nullable String prefix,
    @Nullable List<BucketTag> tags,
    @Nullable Long largerThanBytes,
    @Nullable Long smallerThanBytes,
    @Schema(description = "At most one of this and the next two.")
        @Nullable Integer expireAfterDays,
    @Schema(description = "A day in UTC, such as 2030-01-31.") @Nullable String expireOn,
    @Schema(description = "Removes a delete marker that is all that is left of its key.")
        @Nullable Boolean expireLoneMarkers,
    @Schema(description = "Deletes a version so long after it was replaced.")
        @Nullable Integer noncurrentDays,
    @Schema(description = "So many of the newest replaced versions stay, however old.")
        @Nullable Integer noncurrentKept,
    @Nullable Integer abortUploadsAfterDays) {
  private static final long DAY_SECONDS = 86_400;
  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  static LifecycleSetting of(LifecycleRule rule) {
    return new LifecycleSetting(
        rule.getId(),
        rule.getEnabled(),
        rule.getPrefix(),
        BucketTag.of(rule.getTagsList()),
        rule.hasLargerThanBytes() ? rule.getLargerThanBytes() : null,
        rule.hasSmallerThanBytes() ? rule.getSmallerThanBytes() : null,
        rule.hasExpireAfterDays() ? rule.getExpireAfterDays() : null,
        rule.hasExpireAtEpochSeconds()
            ? LocalDate.ofEpochDay(rule.getExpireAtEpochSeconds() / DAY_SECONDS).toString()
            : null,
        rule.hasExpireLoneMarkers() ? rule.getExpireLoneMarkers() : null,
        rule.hasNoncurrentDays() ? rule.getNoncurrentDays() : null,
        rule.hasNoncurrentKept() ? rule.getNoncurrentKept() : null,
        rule.hasAbortUploadsAfterDays() ? rule.getAbortUploadsAfterDays() : null);
  }

  LifecycleRule toMessage() {
    // In the message each of these would silently take the place of the one before.
    RequestException.check(
        Stream.of(expireAfterDays != null, expireOn != null, expireLoneMarkers != null)
                .filter(given -> given)
                .count()
            <= 1,
        "A rule can have only one of expireAfterDays, expireOn and expireLoneMarkers.");
    LifecycleRule.Builder rule =
        LifecycleRule.newBuilder()
            .setId(requireNonNullElse(id, ""))
            .setEnabled(requireNonNullElse(enabled, true))
            .addAllTags(BucketTag.toMessages(tags));
    Optional.ofNullable(prefix).ifPresent(rule::setPrefix);
    Optional.ofNullable(largerThanBytes).ifPresent(rule::setLargerThanBytes);
    Optional.ofNullable(smallerThanBytes).ifPresent(rule::setSmallerThanBytes);
    Optional.ofNullable(expireAfterDays).ifPresent(rule::setExpireAfterDays);
    Optional.ofNullable(expireOn)
        .map(LifecycleSetting::midnightOf)
        .ifPresent(rule::setExpireAtEpochSeconds);
    Optional.ofNullable(expireLoneMarkers).ifPresent(rule::setExpireLoneMarkers);
    Optional.ofNullable(noncurrentDays).ifPresent(rule::setNoncurrentDays);
    Optional.ofNullable(noncurrentKept).ifPresent(rule::setNoncurrentKept);
    Optional.ofNullable(abortUploadsAfterDays).ifPresent(rule::setAbortUploadsAfterDays);
    return rule.build();
  }

  private static long midnightOf(String day) {
    String rule = "A rule's date is a day such as 2030-01-31.";
    RequestException.checkField("expireOn", DAY.matcher(day).matches(), rule);
    try {
      return LocalDate.parse(day).toEpochDay() * DAY_SECONDS;
    } catch (DateTimeParseException noSuchDay) {
      throw new RequestException(Reason.INVALID, "expireOn", rule);
    }
  }
}
