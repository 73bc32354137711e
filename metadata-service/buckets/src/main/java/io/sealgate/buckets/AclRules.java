package io.sealgate.buckets;

import static io.sealgate.buckets.SettingException.check;

import io.sealgate.contract.Acl;
import io.sealgate.contract.AclGrant;
import io.sealgate.contract.AclGrant.Grantee;
import io.sealgate.contract.AclGrant.Permission;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.Ownership;
import io.sealgate.contract.SettingProblem.Kind;

/** What an ACL gives away, and whether a bucket's other settings allow that. */
public final class AclRules {
  public static final int MOST_GRANTS = 100;

  /** Full control for the bucket's owner, and nothing else. */
  public static final Acl PRIVATE =
      Acl.newBuilder()
          .addGrants(
              AclGrant.newBuilder()
                  .setGrantee(Grantee.BUCKET_OWNER)
                  .setPermission(Permission.FULL_CONTROL))
          .build();

  private AclRules() {}

  /** Whether it names anyone but the bucket's owner. */
  public static boolean shares(Acl acl) {
    return acl.getGrantsList().stream()
        .anyMatch(grant -> grant.getGrantee() != Grantee.BUCKET_OWNER);
  }

  public static boolean isPublic(AclGrant grant) {
    return grant.getGrantee() == Grantee.ALL_USERS
        || grant.getGrantee() == Grantee.AUTHENTICATED_USERS;
  }

  public static boolean isPublic(Acl acl) {
    return acl.getGrantsList().stream().anyMatch(AclRules::isPublic);
  }

  /** For an ACL that is to be set on the bucket or on an object in it. */
  public static void checkAllowed(Acl acl, BucketSettings bucket) {
    check(
        bucket.getOwnership() != Ownership.BUCKET_OWNER_ENFORCED || !shares(acl),
        Kind.ACLS_DISABLED,
        "The bucket's ownership is BucketOwnerEnforced, so it has no ACLs.");
    check(
        !bucket.getPublicAccessBlock().getBlockPublicAcls() || !isPublic(acl),
        Kind.PUBLIC_ACCESS_BLOCKED,
        "The bucket blocks public ACLs.");
  }
}
