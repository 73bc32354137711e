package io.sealgate.metadata.volumes;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A volume as the admin API shows it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record VolumeDetails(
    String name,
    String kind,
    String scheme,
    int blockSizeBytes,
    String keyVersion,
    String writerAuthentication,
    boolean endToEnd,
    String owner,
    @Schema(description = "What the caller may do: manage, write, read, or for an auditor view.")
        String access,
    Instant createdAt,
    @Schema(description = PlaintextChoice.PLAINTEXT_HELP) @Nullable String plaintext,
    @Schema(description = PlaintextChoice.PRESET_HELP) @Nullable String preset,
    @Schema(description = PlaintextChoice.THRESHOLD_HELP) @Nullable Long reuseThreshold,
    @Schema(description = "The throttle on rewrites; 0 for none.") long rewriteBytesPerSecond,
    @Schema(description = "The latest. Absent if the sealing was never changed.")
        @Nullable RewriteStatus rewrite,
    @Schema(description = "Object volumes only. Absent until a gateway has been heard from.")
        @Nullable String s3Url,
    @Schema(description = "Object volumes only: the plaintext in all versions and parts.")
        @Nullable Long usedBytes,
    @Schema(description = "Object volumes only: the most that usedBytes may be, or 0 for no limit.")
        @Nullable Long quotaBytes,
    @Schema(description = "Object volumes only: off, enabled or suspended.")
        @Nullable String versioning,
    @Schema(description = "Object volumes only. " + BucketExposure.PUBLIC_HELP)
        @Nullable List<String> publicThrough,
    @Schema(description = "This and all that follows is for block volumes only.")
        @Nullable Long sizeBytes,
    @Nullable Boolean writeBack,
    @Schema(description = "Whether a host is logged in.") @Nullable Boolean loggedIn,
    @Nullable String iqn,
    @Schema(description = "Whether a login needs CHAP.") @Nullable Boolean chapRequired,
    @Schema(description = "HOST:PORT. Absent until a gateway has been heard from.")
        @Nullable String portal,
    @Schema(
            description =
                "iscsi://USER%SECRET@PORTAL/IQN/0. Absent if the portal is, and for an auditor.")
        @Nullable String iscsiUrl,
    @Schema(
            description =
                "The caller's; for an administrator who has none, the owner's. Absent if CHAP is off, and for an auditor.")
        @Nullable Chap chap) {

  /** The target's pair is for mutual CHAP. */
  record Chap(
      String user, String secret, String targetUser, String targetSecret, boolean readOnly) {
    @Override
    public String toString() {
      return user;
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
