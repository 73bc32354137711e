package io.sealgate.metadata.settings;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.TagPair;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tag of a bucket, or one that a lifecycle rule asks for. */
record BucketTag(@Nullable String key, @Nullable String value) {
  static List<BucketTag> of(List<TagPair> tags) {
    return tags.stream().map(tag -> new BucketTag(tag.getKey(), tag.getValue())).toList();
  }

  static List<TagPair> toMessages(@Nullable List<BucketTag> tags) {
    return Lists.given("tags", tags).stream()
        .map(tag ->
            TagPair.newBuilder()
                .setKey(requireNonNullElse(tag.key(), ""))
                .setValue(requireNonNullElse(tag.value(), ""))
                .build())
        .toList();
  }
}
