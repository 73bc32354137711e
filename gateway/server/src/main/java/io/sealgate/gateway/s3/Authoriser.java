package io.sealgate.gateway.s3;

import io.sealgate.buckets.policy.Action;
import io.sealgate.buckets.policy.Policy.Verdict;
import io.sealgate.contract.Access;
import io.sealgate.contract.Acl;
import io.sealgate.contract.AclGrant.Permission;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.User;
import io.sealgate.gateway.http.Peer;
import io.sealgate.gateway.s3.auth.Authenticated;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one request may do. A policy's denial comes first; after that, any one of these is
 * enough: a right on the volume, the policy, or an ACL.
 */
record Authoriser(
    Catalog catalog,
    Operation operation,
    S3Request request,
    Pass pass,
    Authenticated signed,
    Peer peer) {
  /** The owner keeps these, so that no policy can lock everyone out. */
  private static final Set<Action> POLICY_ACTIONS =
      Set.of(Action.GET_BUCKET_POLICY, Action.PUT_BUCKET_POLICY, Action.DELETE_BUCKET_POLICY);

  /** Throws unless it is allowed, and has the request judged again for as long as it lasts. */
  void demand(Resource resource, Need need) throws IOException {
    check(pass.user(), resource, need);
    pass.keep(user -> check(user, lookAgain(resource), need));
  }

  /**
   * As {@link #demand}. As in S3, only those who may list the bucket learn that a key is missing.
   */
  void demandRead(Resource resource, Action action) throws IOException {
    Need need = Need.of(resource.refine(action));
    boolean asListing =
        !resource.found().hasObject()
            && !VolumeRights.holdsFile(pass.user(), resource)
            && verdict(pass.user(), resource, need) != Verdict.DENIED;
    demand(resource, asListing ? Need.of(Action.LIST_BUCKET) : need);
  }

  boolean allows(Resource resource, Need need) {
    return allows(pass.user(), resource, need);
  }

  /** Judges once, for a request that is about to commit. */
  void check(Resource resource, Need need) throws S3Exception {
    check(pass.user(), resource, need);
  }

  /** Throws unless one of the actions could be allowed, for some key and under some conditions. */
  void checkPossible(Resource resource, Action... actions) throws S3Exception {
    User user = pass.user();
    for (Action action : actions) {
      Need need = Need.of(action);
      if (!user.getAuditor()
          && (VolumeRights.covers(user, resource, need)
              || aclAllows(user, resource, need)
              || resource.bucket().policy().mayAllow(nameIn(resource, user), action))) {
        return;
      }
    }
    throw S3Error.ACCESS_DENIED.because(whyNot(user, resource, Need.of(actions[0])));
  }

  private void check(User user, Resource resource, Need need) throws S3Exception {
    if (!allows(user, resource, need)) {
      throw S3Error.ACCESS_DENIED.because(whyNot(user, resource, need));
    }
  }

  private boolean allows(User user, Resource resource, Need need) {
    boolean byRight = VolumeRights.covers(user, resource, need);
    if (user.getAuditor()
        || (byRight
            && POLICY_ACTIONS.contains(need.action())
            && VolumeRights.has(user, resource.found().getVolume(), Access.OWNER_ACCESS))) {
      return byRight;
    }
    return switch (verdict(user, resource, need)) {
      case DENIED -> false;
      case ALLOWED -> byRight || !isRestricted(user, resource) || aclAllows(user, resource, need);
      case SILENT -> byRight || aclAllows(user, resource, need);
    };
  }

  private Verdict verdict(User user, Resource resource, Need need) {
    if (!resource.settings().hasPolicy()) {
      return Verdict.SILENT;
    }
    return resource
        .bucket()
        .policy()
        .judge(
            nameIn(resource, user),
            need.action(),
            resource.key(),
            new RequestFacts(this, user, resource, need));
  }

  /** Null unless the policy means this very user by their name. */
  private static @Nullable String nameIn(Resource resource, User user) {
    return resource.settings().getPolicy().getUsersList().contains(VolumeRights.refTo(user))
        ? user.getName()
        : null;
  }

  /** A public policy in such a bucket gives nothing to anyone from outside it. */
  private static boolean isRestricted(User user, Resource resource) {
    return resource.settings().getPublicAccessBlock().getRestrictPublicBuckets()
        && resource.bucket().policy().isPublic()
        && !VolumeRights.has(user, resource.found().getVolume(), Access.READ_ACCESS);
  }

  private static boolean aclAllows(User user, Resource resource, Need need) {
    if (!resource.hasAcls()) {
      return false;
    }
    ObjectSettings object = resource.found().getObject().getSettings();
    Permission onObject = need.onObject();
    boolean ownsObject = object.hasOwner() && object.getOwner().equals(VolumeRights.refTo(user));
    if (onObject != null && ownsObject && (!object.hasAcl() || onObject != Permission.READ)) {
      return true;
    }
    return grants(resource.settings().getAcl(), need.onBucket(), user, resource)
        || grants(object.getAcl(), onObject, user, resource);
  }

  private static boolean grants(
      Acl acl, @Nullable Permission wanted, User user, Resource resource) {
    boolean heedsPublic = !resource.settings().getPublicAccessBlock().getIgnorePublicAcls();
    return wanted != null
        && acl.getGrantsList().stream()
            .filter(grant ->
                grant.getPermission() == wanted || grant.getPermission() == Permission.FULL_CONTROL)
            .anyMatch(grant ->
                switch (grant.getGrantee()) {
                  case USER -> grant.getUser().equals(VolumeRights.refTo(user));
                  case ALL_USERS -> heedsPublic;
                  case AUTHENTICATED_USERS -> heedsPublic && !VolumeRights.isAnonymous(user);
                  // The owner has every right on the volume.
                  case BUCKET_OWNER, UNRECOGNIZED -> false;
                });
  }

  /**
   * An object that has been replaced since is judged as it was, under the bucket's present
   * settings.
   */
  private Resource lookAgain(Resource earlier) throws IOException {
    LookupResult was = earlier.found();
    LookupResult now =
        was.hasObject()
            ? catalog.lookupAgain(was.getVolume(), was.getObject())
            : catalog.lookup(was.getVolume().getName(), "");
    if (now.getVolume().getId() != was.getVolume().getId()) {
      throw new RefusedException(Refusal.NO_SUCH_VOLUME);
    }
    LookupResult.Builder judged = was.toBuilder().setVolume(now.getVolume());
    if (now.hasObject() && now.getObject().getEtag().equals(was.getObject().getEtag())) {
      judged.getObjectBuilder().setSettings(now.getObject().getSettings());
    }
    return Resource.of(catalog, earlier.address(), judged.build());
  }

  private String whyNot(User user, Resource resource, Need need) {
    if (user.getAuditor()) {
      return VolumeRights.NO_AUDITORS;
    }
    if (VolumeRights.isAnonymous(user)) {
      return VolumeRights.NOT_SIGNED;
    }
    if (!VolumeRights.has(user, resource.found().getVolume(), Access.READ_ACCESS)) {
      return "You have no such access to this bucket.";
    }
    if (verdict(user, resource, need) == Verdict.DENIED) {
      return "The bucket's policy denies this.";
    }
    return need.access() == Access.OWNER_ACCESS
        ? "Only the bucket's owner or an administrator may do this."
        : "You may read this bucket, but not write to it.";
  }
}
