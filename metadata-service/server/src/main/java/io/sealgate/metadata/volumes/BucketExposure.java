package io.sealgate.metadata.volumes;

import io.sealgate.buckets.AclRules;
import io.sealgate.buckets.policy.Policy;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.PublicAccessBlock;
import io.sealgate.contract.UserRef;
import java.util.ArrayList;
import java.util.List;

/** Whom a bucket's own settings let in, besides grants. It does not know of the objects' ACLs. */
public record BucketExposure(String bucket, BucketSettings settings) {
  public static final String PUBLIC_HELP =
      "What opens the bucket to people whom it does not name: policy, acl, or nothing. Single objects can be public all the same.";

  public List<String> publicThrough() {
    PublicAccessBlock block = settings.getPublicAccessBlock();
    List<String> causes = new ArrayList<>();
    if (settings.hasPolicy()
        && !block.getRestrictPublicBuckets()
        && Policy.read(settings.getPolicy().getText(), bucket).isPublic()) {
      causes.add("policy");
    }
    if (!block.getIgnorePublicAcls() && AclRules.isPublic(settings.getAcl())) {
      causes.add("acl");
    }
    return causes;
  }

  /** Whether to allow them something or to deny it. */
  public boolean policyNames(UserRef user) {
    return settings.getPolicy().getUsersList().contains(user);
  }

  public boolean aclNames(UserRef user) {
    return settings.getAcl().getGrantsList().stream()
        .anyMatch(grant -> grant.getUser().equals(user));
  }
}
