package io.sealgate.buckets;

import static io.sealgate.buckets.SettingException.check;

import com.google.common.base.CharMatcher;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.sealgate.buckets.policy.Policy;
import io.sealgate.buckets.policy.PolicyException;
import io.sealgate.contract.BucketPolicy;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.Encryption;
import io.sealgate.contract.Ownership;
import io.sealgate.contract.SettingProblem.Kind;
import io.sealgate.contract.UserRef;
import io.sealgate.contract.Versioning;
import io.sealgate.contract.Volume;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Decides each change to a bucket's settings, whoever asks for it. */
public final class BucketRules {
  /** What S3 calls the key of an aws:kms request that names none. */
  public static final String DEFAULT_KMS_KEY_ID = "alias/aws/s3";

  /** Gateways keep the settings in memory. */
  private static final int LARGEST_SETTING_BYTES = 256 << 10;

  private static final int LONGEST_KEY_ID = 2048;

  private BucketRules() {}

  /**
   * Returns the new settings, or throws a {@link SettingException}.
   *
   * @param setting the number of the field that is to be as in {@code value}
   * @param users finds those of some names that exist
   */
  public static BucketSettings change(
      Volume volume,
      BucketSettings old,
      int setting,
      BucketSettings value,
      Function<Set<String>, List<UserRef>> users) {
    FieldDescriptor field = BucketSettings.getDescriptor().findFieldByNumber(setting);
    check(field != null, Kind.INVALID_ARGUMENT, "There is no such setting.");
    check(
        value.getSerializedSize() <= LARGEST_SETTING_BYTES,
        Kind.INVALID_ARGUMENT,
        "A setting can take at most 256 KiB.");
    if (!value.hasField(field)) {
      check(
          !old.hasField(field)
              || (setting != BucketSettings.VERSIONING_FIELD_NUMBER
                  && setting != BucketSettings.OBJECT_LOCK_FIELD_NUMBER),
          Kind.INVALID_BUCKET_STATE,
          "Versioning and object lock cannot be taken away again.");
      return old.toBuilder().clearField(field).build();
    }
    BucketSettings.Builder next = old.toBuilder().setField(field, value.getField(field));
    switch (setting) {
      case BucketSettings.VERSIONING_FIELD_NUMBER, BucketSettings.OBJECT_LOCK_FIELD_NUMBER ->
          checkHistory(volume, next.build());
      case BucketSettings.ACL_FIELD_NUMBER -> AclRules.checkAllowed(next.getAcl(), old);
      case BucketSettings.OWNERSHIP_FIELD_NUMBER -> checkOwnership(next.build());
      case BucketSettings.POLICY_FIELD_NUMBER ->
          next.setPolicy(checkedPolicy(volume, next.build(), users));
      case BucketSettings.CORS_FIELD_NUMBER -> CorsRules.checkAll(next.getCors());
      case BucketSettings.LIFECYCLE_FIELD_NUMBER ->
          next.setLifecycle(LifecycleRules.checked(next.getLifecycle()));
      case BucketSettings.TAGS_FIELD_NUMBER ->
          TagRules.checkForBucket(next.getTags().getTagsList());
      case BucketSettings.ENCRYPTION_FIELD_NUMBER -> checkEncryption(next.getEncryption());
      default -> {}
    }
    return next.build();
  }

  /** For what a request can give a bucket as it makes it. */
  public static void checkNew(BucketSettings settings) {
    checkOwnership(settings);
    TagRules.checkForBucket(settings.getTags().getTagsList());
  }

  /** The id comes back in a header. */
  public static void checkEncryption(Encryption encryption) {
    String id = encryption.getKmsKeyId();
    check(
        id.length() <= LONGEST_KEY_ID && CharMatcher.inRange('!', '~').matchesAllOf(id),
        Kind.INVALID_ARGUMENT,
        "A KMS key id is ASCII without spaces, of at most 2,048 characters.");
  }

  /**
   * A key holder's own client reseals an end-to-end volume, and could put anything in a locked
   * version's place.
   */
  private static void checkHistory(Volume volume, BucketSettings next) {
    check(
        !volume.getEndToEnd(),
        Kind.INVALID_BUCKET_STATE,
        "An end-to-end volume cannot keep versions.");
    LockRules.checkDefault(next.getObjectLock());
    check(
        !next.hasObjectLock() || next.getVersioning() == Versioning.VERSIONING_ENABLED,
        Kind.INVALID_BUCKET_STATE,
        "Object lock needs versioning to be enabled, and to stay so.");
  }

  private static void checkOwnership(BucketSettings next) {
    check(
        next.getOwnership() != Ownership.BUCKET_OWNER_ENFORCED || !AclRules.shares(next.getAcl()),
        Kind.ACL_NEEDS_OWNERSHIP,
        "With BucketOwnerEnforced, the bucket's ACL can name only its owner.");
  }

  private static BucketPolicy checkedPolicy(
      Volume volume, BucketSettings next, Function<Set<String>, List<UserRef>> users) {
    // Some editors begin a file with a byte order mark, which clients could not read back.
    String text = CharMatcher.is((char) 0xfeff).trimLeadingFrom(next.getPolicy().getText());
    Policy policy;
    try {
      policy = Policy.read(text, volume.getName());
    } catch (PolicyException e) {
      throw new SettingException(Kind.MALFORMED_POLICY, e.sentence());
    }
    check(
        !next.getPublicAccessBlock().getBlockPublicPolicy() || !policy.isPublic(),
        Kind.PUBLIC_ACCESS_BLOCKED,
        "The bucket blocks public policies.");
    List<UserRef> found = users.apply(policy.userNames());
    for (String name : policy.userNames()) {
      check(
          found.stream().anyMatch(user -> user.getName().equals(name)),
          Kind.MALFORMED_POLICY,
          "The policy names " + name + ", who is not a user.");
    }
    return BucketPolicy.newBuilder().setText(text).addAllUsers(found).build();
  }
}
