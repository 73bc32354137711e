package io.sealgate.metadata.settings;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.PublicAccessBlock;
import org.jspecify.annotations.Nullable;

/** S3's four switches. One that is left out is off. */
record PublicAccessSetting(
    @Nullable Boolean blockPublicAcls,
    @Nullable Boolean ignorePublicAcls,
    @Nullable Boolean blockPublicPolicy,
    @Nullable Boolean restrictPublicBuckets) {
  static PublicAccessSetting of(PublicAccessBlock block) {
    return new PublicAccessSetting(
        block.getBlockPublicAcls(), block.getIgnorePublicAcls(),
        block.getBlockPublicPolicy(), block.getRestrictPublicBuckets());
  }

  PublicAccessBlock toMessage() {
    return PublicAccessBlock.newBuilder()
        .setBlockPublicAcls(requireNonNullElse(blockPublicAcls, false))
        .setIgnorePublicAcls(requireNonNullElse(ignorePublicAcls, false))
        .setBlockPublicPolicy(requireNonNullElse(blockPublicPolicy, false))
        .setRestrictPublicBuckets(requireNonNullElse(restrictPublicBuckets, false))
        .build();
  }
}
