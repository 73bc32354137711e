package io.sealgate.gateway.store;

import io.sealgate.buckets.policy.Policy;
import io.sealgate.contract.BucketSettings;

/** A bucket's settings, with its policy read. */
public record Bucket(BucketSettings settings, Policy policy) {
  public static final Bucket PLAIN = new Bucket(BucketSettings.getDefaultInstance(), Policy.NONE);

  public static Bucket of(String name, BucketSettings settings) {
    return new Bucket(
        settings,
        settings.hasPolicy() ? Policy.read(settings.getPolicy().getText(), name) : Policy.NONE);
  }
}
