package io.sealgate.gateway.s3;

import static java.util.Objects.requireNonNullElse;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.buckets.AclRules;
import io.sealgate.buckets.policy.Action;
import io.sealgate.contract.Access;
import io.sealgate.contract.Acl;
import io.sealgate.contract.AclGrant;
import io.sealgate.contract.AclGrant.Grantee;
import io.sealgate.contract.AclGrant.Permission;
import io.sealgate.contract.AmendObject;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.UserRef;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.documents.AclDocuments;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.ObjectStore;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ACLs of buckets and objects. */
final class Acls {
  private final Catalog catalog;
  private final ObjectStore objects;

  Acls(Catalog catalog, ObjectStore objects) {
    this.catalog = catalog;
    this.objects = objects;
  }

  static Reply ofBucket(Call call) throws IOException {
    String owner = call.volume().getOwner();
    return AclDocuments.write(
        call.settings().hasAcl() ? call.settings().getAcl() : AclRules.PRIVATE, owner, owner);
  }

  static Reply ofObject(Call call) throws IOException {
    ObjectSettings object = call.object().getSettings();
    Resource resource = call.resource();
    Acl acl =
        object.hasAcl() && resource.hasAcls()
            ? object.getAcl()
            : resource.otherOwnerOf(object).map(Acls::privateTo).orElse(AclRules.PRIVATE);
    return resource.naming(
        AclDocuments.write(acl, resource.ownerOf(object), call.volume().getOwner()));
  }

  /** The ACL that a PutBucketAcl asks for. */
  Acl forBucket(Call call) throws IOException {
    return withUsers(catalog, requested(call, call.volume().getOwner()));
  }

  Reply putOnObject(Call call) throws IOException {
    ObjectEntry object = call.object();
    Acl acl = requested(call, call.resource().ownerOf(object.getSettings()));
    AclRules.checkAllowed(acl, call.settings());
    if (AclRules.shares(acl)) {
      // A writer may put back the owner's ACL, as clients do. To share is the owner's right.
      Need need = Need.of(call.resource().refine(Action.PUT_OBJECT_ACL)).given(Access.OWNER_ACCESS);
      call.authoriser().demand(call.resource(), need);
    }
    objects.amend(call.volume(), object, AmendObject.newBuilder().setAcl(withUsers(catalog, acl)));
    return call.resource().naming(Reply.empty(HttpResponseStatus.OK));
  }

  /** Whether the headers ask for more than every new object has. */
  static boolean areRequested(S3Request request) {
    String canned = requireNonNullElse(request.given(AclDocuments.CANNED_HEADER), "private");
    return !(canned.equals("private") || canned.equals(AclDocuments.FOR_BUCKET_OWNER))
        || AclDocuments.GRANT_HEADERS.keySet().stream().anyMatch(request.headers()::contains);
  }

  /** Null if the headers ask for none. It still needs {@link #withUsers}. */
  static @Nullable Acl ofHeaders(S3Request request, String owner, String bucketOwner)
      throws S3Exception {
    Acl named = AclDocuments.ofHeaders(request, owner, bucketOwner);
    return named == null ? null : withOwner(named, bucketOwner);
  }

  /** Tells who is a user, so it comes after the right to share has been judged. */
  static Acl withUsers(Catalog catalog, Acl named) throws IOException {
    Acl.Builder acl = named.toBuilder();
    List<AclGrant.Builder> toUsers =
        acl.getGrantsBuilderList().stream().filter(AclGrant.Builder::hasUser).toList();
    List<UserRef> users =
        toUsers.isEmpty()
            ? List.of()
            : catalog.findUsers(toUsers.stream().map(grant -> grant.getUser().getName()).toList());
    for (AclGrant.Builder grant : toUsers) {
      String name = grant.getUser().getName();
      grant.setUser(
          users.stream()
              .filter(user -> user.getName().equals(name))
              .findAny()
              .orElseThrow(() ->
                  S3Error.INVALID_ARGUMENT.because("The ACL names someone who is not a user.")));
    }
    return acl.build();
  }

  private static Acl requested(Call call, String owner) throws IOException {
    if (!call.resource().hasAcls()) {
      throw S3Error.ACCESS_CONTROL_LIST_NOT_SUPPORTED.because(
          "The bucket's ownership is BucketOwnerEnforced, so it has no ACLs.");
    }
    String bucketOwner = call.volume().getOwner();
    byte[] document = call.payload().document();
    Acl inHeaders = ofHeaders(call.request(), owner, bucketOwner);
    if (inHeaders != null && document.length > 0) {
      throw S3Error.INVALID_REQUEST.because("Give the ACL in headers or in the body, not in both.");
    }
    return inHeaders != null
        ? inHeaders
        : withOwner(AclDocuments.read(document, owner), bucketOwner);
  }

  private static Acl withOwner(Acl named, String bucketOwner) throws S3Exception {
    if (named.getGrantsCount() > AclRules.MOST_GRANTS) {
      throw S3Error.MALFORMED_ACL.because("An ACL can have at most 100 grants.");
    }
    Acl.Builder acl = named.toBuilder();
    for (AclGrant.Builder grant : acl.getGrantsBuilderList()) {
      if (grant.hasUser() && grant.getUser().getName().equals(bucketOwner)) {
        grant.clearUser().setGrantee(Grantee.BUCKET_OWNER);
      }
    }
    return acl.build();
  }

  private static Acl privateTo(UserRef owner) {
    return Acl.newBuilder()
        .addGrants(AclGrant.newBuilder().setUser(owner).setPermission(Permission.FULL_CONTROL))
        .build();
  }
}
