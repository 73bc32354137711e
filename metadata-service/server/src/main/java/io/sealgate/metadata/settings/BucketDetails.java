package io.sealgate.metadata.settings;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.sealgate.buckets.AclRules;
import io.sealgate.contract.AclGrant;
import io.sealgate.contract.BucketSettings;
import io.sealgate.metadata.volumes.BucketExposure;
import io.sealgate.metadata.volumes.Spelling;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A bucket's settings. One that is not set is absent, or an empty list. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record BucketDetails(
    String volume,
    @Schema(description = BucketExposure.PUBLIC_HELP) List<String> publicThrough,
    @Schema(description = "off, enabled or suspended.") String versioning,
    @Nullable LockSetting objectLock,
    List<AclEntry> acl,
    @Nullable String policy,
    @Nullable PublicAccessSetting publicAccessBlock,
    @Schema(description = OWNERSHIP_HELP) @Nullable String ownership,
    List<CorsSetting> cors,
    List<LifecycleSetting> lifecycle,
    List<BucketTag> tags,
    @Nullable EncryptionSetting encryption) {
  static final String OWNERSHIP_HELP =
      "object-writer, bucket-owner-preferred or bucket-owner-enforced.";

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record AclEntry(
      @Schema(description = "bucket-owner, user, all-users or authenticated-users.") String grantee,
      @Nullable String user,
      @Schema(description = "read, write, read-acp, write-acp or full-control.")
          String permission) {
    static AclEntry of(AclGrant grant) {
      return new AclEntry(
          word(grant.getGrantee().name()),
          grant.hasUser() ? grant.getUser().getName() : null,
          word(grant.getPermission().name()));
    }

    private static String word(String constant) {
      return constant.toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  static BucketDetails of(String volume, BucketSettings settings) {
    return new BucketDetails(
        volume,
        new BucketExposure(volume, settings).publicThrough(),
        requireNonNull(Spelling.VERSIONING.of(settings.getVersioning())),
        settings.hasObjectLock() ? LockSetting.of(settings.getObjectLock()) : null,
        (settings.hasAcl() ? settings.getAcl() : AclRules.PRIVATE)
            .getGrantsList().stream().map(AclEntry::of).toList(),
        settings.hasPolicy() ? settings.getPolicy().getText() : null,
        settings.hasPublicAccessBlock()
            ? PublicAccessSetting.of(settings.getPublicAccessBlock())
            : null,
        Spelling.OWNERSHIP.of(settings.getOwnership()),
        settings.getCors().getRulesList().stream().map(CorsSetting::of).toList(),
        settings.getLifecycle().getRulesList().stream().map(LifecycleSetting::of).toList(),
        BucketTag.of(settings.getTags().getTagsList()),
        settings.hasEncryption() ? EncryptionSetting.of(settings.getEncryption()) : null);
  }
}
