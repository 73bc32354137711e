package io.sealgate.metadata.settings;

import com.google.protobuf.Descriptors.FieldDescriptor;
import io.sealgate.contract.BucketPolicy;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.Cors;
import io.sealgate.contract.Lifecycle;
import io.sealgate.contract.TagSet;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.volumes.Spelling;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The body of a request to change a bucket: one setting, which is replaced as a whole. */
record BucketChange(
    @Schema(description = "enabled or suspended.") @Nullable String versioning,
    @Nullable LockSetting objectLock,
    @Schema(description = "The policy's JSON, as text.") @Nullable String policy,
    @Nullable PublicAccessSetting publicAccessBlock,
    @Schema(description = BucketDetails.OWNERSHIP_HELP) @Nullable String ownership,
    @Nullable List<CorsSetting> cors,
    @Nullable List<LifecycleSetting> lifecycle,
    @Nullable List<BucketTag> tags,
    @Nullable EncryptionSetting encryption) {

  /** The setting that it names. */
  FieldDescriptor field() {
    Set<FieldDescriptor> given = new HashSet<>(toMessage().getAllFields().keySet());
    // In a message, off cannot be told from absent.
    if (versioning != null) {
      given.add(
          BucketSettings.getDescriptor().findFieldByNumber(BucketSettings.VERSIONING_FIELD_NUMBER));
    }
    RequestException.check(
        given.size() == 1, "Name exactly one setting, such as versioning or policy.");
    return given.iterator().next();
  }

  BucketSettings toMessage() {
    BucketSettings.Builder value = BucketSettings.newBuilder();
    if (versioning != null) {
      value.setVersioning(Spelling.VERSIONING.parse(versioning));
    }
    if (objectLock != null) {
      value.setObjectLock(objectLock.toMessage());
    }
    if (policy != null) {
      value.setPolicy(BucketPolicy.newBuilder().setText(policy));
    }
    if (publicAccessBlock != null) {
      value.setPublicAccessBlock(publicAccessBlock.toMessage());
    }
    if (ownership != null) {
      value.setOwnership(Spelling.OWNERSHIP.parse(ownership));
    }
    if (cors != null) {
      value.setCors(
          Cors.newBuilder()
              .addAllRules(
                  Lists.given("cors", cors).stream().map(CorsSetting::toMessage).toList()));
    }
    if (lifecycle != null) {
      value.setLifecycle(
          Lifecycle.newBuilder()
              .addAllRules(
                  Lists.given("lifecycle", lifecycle).stream()
                      .map(LifecycleSetting::toMessage)
                      .toList()));
    }
    if (tags != null) {
      value.setTags(TagSet.newBuilder().addAllTags(BucketTag.toMessages(tags)));
    }
    if (encryption != null) {
      value.setEncryption(encryption.toMessage());
    }
    return value.build();
  }
}
