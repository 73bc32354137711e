package io.sealgate.gateway.s3;

import io.sealgate.buckets.AclRules;
import io.sealgate.buckets.TagRules;
import io.sealgate.buckets.VersionIds;
import io.sealgate.buckets.policy.Action;
import io.sealgate.contract.Access;
import io.sealgate.contract.Acl;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Ownership;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.TagSet;
import io.sealgate.contract.Versioning;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.documents.AclDocuments;
import io.sealgate.gateway.s3.documents.LockDocuments;
import io.sealgate.gateway.s3.documents.TagDocuments;
import io.sealgate.gateway.s3.sse.Protection;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import java.util.Map;

/** What a put, a form, a copy and a multipart upload have in common. */
final class NewObjects {
  private NewObjects() {}

  static Protection protection(Call call) throws S3Exception {
    return Protection.requested(
        call.request(), call.customerKey(), call.settings().getEncryption());
  }

  /** With the tags of the request's header. */
  static ObjectSettings settings(Call call) throws IOException {
    return settings(call, TagDocuments.ofHeader(call.header(TagDocuments.HEADER)));
  }

  /** Demands the right to each setting that is asked for. */
  static ObjectSettings settings(Call call, TagSet tags) throws IOException {
    ObjectSettings.Builder settings = LockDocuments.ofHeaders(call.request());
    if (settings.hasRetention() || settings.getLegalHold()) {
      ObjectLocks.requireLock(call);
    } else if (!call.settings().hasObjectLock()) {
      settings.clearLegalHold();
    }
    if (settings.hasRetention()) {
      call.authoriser().demand(call.resource(), Need.of(Action.PUT_OBJECT_RETENTION));
    }
    if (settings.getLegalHold()) {
      call.authoriser()
          .demand(
              call.resource(), Need.of(Action.PUT_OBJECT_LEGAL_HOLD).given(Access.WRITE_ACCESS));
    }
    if (tags.getTagsCount() > 0) {
      TagRules.checkForObject(tags.getTagsList());
      Need need =
          Need.of(Action.PUT_OBJECT_TAGGING)
              .asPartOfUpload()
              .seeing(Map.of(TagDocuments.HEADER, TagDocuments.asHeader(tags)));
      call.authoriser().demand(call.resource(), need);
      settings.setTags(tags);
    }
    addOwnerAndAcl(call, settings);
    return settings.build();
  }

  /** Refuses at once content that the quota has no room for. The commit decides. */
  static void checkRoom(Call call, long lengthBytes) throws RefusedException {
    LookupResult found = call.found();
    // With versioning suspended, the null version that would make room may be an older one.
    if (found.hasRoomBytes()
        && call.settings().getVersioning() != Versioning.VERSIONING_SUSPENDED) {
      long freedBytes =
          call.settings().getVersioning() == Versioning.NEVER_VERSIONED
              ? found.getObject().getSizeBytes()
              : 0;
      if (lengthBytes - freedBytes > Math.max(0, found.getRoomBytes())) {
        throw new RefusedException(Refusal.OVER_QUOTA);
      }
    }
  }

  /** Adds the new object's version and expiry to a reply. */
  static Reply describe(
      Reply reply, Call call, ObjectSettings settings, long sizeBytes, CommitOutcome outcome) {
    if (outcome.getVersion() != 0) {
      reply.with(Resource.VERSION_HEADER, VersionIds.of(outcome.getVersion()));
    }
    if (call.settings().hasLifecycle()) {
      ObjectEntry made =
          ObjectEntry.newBuilder()
              .setKey(call.key())
              .setSettings(settings)
              .setSizeBytes(sizeBytes)
              .setModifiedEpochSeconds(outcome.getModifiedEpochSeconds())
              .build();
      StoredHeaders.addExpiry(reply, call.settings(), made);
    }
    return reply;
  }

  /**
   * What someone with a right on the volume writes is the owner's, so that a revoke leaves them
   * nothing.
   */
  private static boolean isOutsider(Call call) throws RefusedException {
    return !VolumeRights.has(call.user(), call.volume(), Access.READ_ACCESS)
        && !VolumeRights.isAnonymous(call.user());
  }

  private static void addOwnerAndAcl(Call call, ObjectSettings.Builder settings)
      throws IOException {
    boolean handedOver =
        call.settings().getOwnership() != Ownership.OWNERSHIP_UNSET
            && call.settings().getOwnership() != Ownership.OBJECT_WRITER
            && AclDocuments.FOR_BUCKET_OWNER.equals(call.header(AclDocuments.CANNED_HEADER));
    boolean keptByWriter = isOutsider(call) && !handedOver;
    if (keptByWriter && call.resource().hasAcls()) {
      settings.setOwner(VolumeRights.refTo(call.user()));
    }
    String bucketOwner = call.volume().getOwner();
    Acl acl =
        Acls.ofHeaders(
            call.request(), keptByWriter ? call.user().getName() : bucketOwner, bucketOwner);
    if (acl == null || (!settings.hasOwner() && acl.equals(AclRules.PRIVATE))) {
      return;
    }
    AclRules.checkAllowed(acl, call.settings());
    if (AclRules.shares(acl)) {
      // An object's own owner could set this a moment later, and is stopped only by a denial.
      Need need =
          Need.of(Action.PUT_OBJECT_ACL)
              .asPartOfUpload()
              .given(settings.hasOwner() ? Access.NO_ACCESS : Access.OWNER_ACCESS);
      call.authoriser().demand(call.resource(), need);
    }
    settings.setAcl(Acls.withUsers(call.authoriser().catalog(), acl));
  }
}
