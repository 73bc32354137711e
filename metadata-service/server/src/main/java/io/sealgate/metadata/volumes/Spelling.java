package io.sealgate.metadata.volumes;

import com.google.common.collect.ImmutableBiMap;
import io.sealgate.contract.Ownership;
import io.sealgate.contract.RetentionMode;
import io.sealgate.contract.Versioning;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import org.jspecify.annotations.Nullable;

/** The admin API's words for the values of one of a bucket's settings. */
public record Spelling<T>(String field, ImmutableBiMap<T, String> words) {
  public static final Spelling<Versioning> VERSIONING =
      new Spelling<>(
          "versioning",
          ImmutableBiMap.of(
              Versioning.NEVER_VERSIONED, "off",
              Versioning.VERSIONING_ENABLED, "enabled",
              Versioning.VERSIONING_SUSPENDED, "suspended"));
  public static final Spelling<RetentionMode> RETENTION =
      new Spelling<>(
          "mode",
          ImmutableBiMap.of(
              RetentionMode.GOVERNANCE, "governance", RetentionMode.COMPLIANCE, "compliance"));
  public static final Spelling<Ownership> OWNERSHIP =
      new Spelling<>(
          "ownership",
          ImmutableBiMap.of(
              Ownership.OBJECT_WRITER, "object-writer",
              Ownership.BUCKET_OWNER_PREFERRED, "bucket-owner-preferred",
              Ownership.BUCKET_OWNER_ENFORCED, "bucket-owner-enforced"));

  /** Null for the value that stands for none. */
  public @Nullable String of(T value) {
    return words.get(value);
  }

  public T parse(String word) {
    T value = words.inverse().get(word);
    if (value == null) {
      throw new RequestException(
          Reason.INVALID,
          field,
          "The %s must be one of: %s.".formatted(field, String.join(", ", words.values())));
    }
    return value;
  }
}
