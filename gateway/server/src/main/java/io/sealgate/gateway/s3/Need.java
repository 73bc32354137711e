package io.sealgate.gateway.s3;

import io.sealgate.buckets.policy.Action;
import io.sealgate.contract.Access;
import io.sealgate.contract.AclGrant.Permission;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An action, and what gives it apart from a policy.
 *
 * @param access the right on the volume that does
 * @param onBucket the permission in the bucket's ACL that does, if any
 * @param onObject the same, in the object's
 * @param headers what a policy is to see in place of the request's own; empty hides one
 */
record Need(
    Action action,
    Access access,
    @Nullable Permission onBucket,
    @Nullable Permission onObject,
    Map<String, String> headers) {
  static Need of(Action action) {
    return new Need(
        action,
        accessFor(action),
        bucketPermissionFor(action),
        objectPermissionFor(action),
        Map.of());
  }

  /** For part of a new object, which the bucket's ACL allows with the rest. */
  Need asPartOfUpload() {
    return new Need(action, access, Permission.WRITE, null, headers);
  }

  Need given(Access right) {
    return new Need(action, right, onBucket, onObject, headers);
  }

  Need seeing(Map<String, String> others) {
    return new Need(action, access, onBucket, onObject, others);
  }

  /** With no default, a new action does not compile until it is placed. */
  private static Access accessFor(Action action) {
    return switch (action) {
      case LIST_BUCKET,
          LIST_BUCKET_VERSIONS,
          LIST_BUCKET_MULTIPART_UPLOADS,
          GET_BUCKET_LOCATION,
          GET_BUCKET_ACL,
          GET_BUCKET_CORS,
          GET_ENCRYPTION_CONFIGURATION,
          GET_LIFECYCLE_CONFIGURATION,
          GET_BUCKET_OBJECT_LOCK_CONFIGURATION,
          GET_BUCKET_OWNERSHIP_CONTROLS,
          GET_BUCKET_POLICY,
          GET_BUCKET_POLICY_STATUS,
          GET_BUCKET_PUBLIC_ACCESS_BLOCK,
          GET_BUCKET_TAGGING,
          GET_BUCKET_VERSIONING,
          GET_OBJECT,
          GET_OBJECT_VERSION,
          GET_OBJECT_ATTRIBUTES,
          GET_OBJECT_VERSION_ATTRIBUTES,
          GET_OBJECT_ACL,
          GET_OBJECT_VERSION_ACL,
          GET_OBJECT_TAGGING,
          GET_OBJECT_VERSION_TAGGING,
          GET_OBJECT_RETENTION,
          GET_OBJECT_LEGAL_HOLD,
          LIST_MULTIPART_UPLOAD_PARTS ->
          Access.READ_ACCESS;
      case PUT_OBJECT,
          DELETE_OBJECT,
          DELETE_OBJECT_VERSION,
          PUT_OBJECT_ACL,
          PUT_OBJECT_VERSION_ACL,
          PUT_OBJECT_TAGGING,
          PUT_OBJECT_VERSION_TAGGING,
          DELETE_OBJECT_TAGGING,
          DELETE_OBJECT_VERSION_TAGGING,
          PUT_OBJECT_RETENTION,
          ABORT_MULTIPART_UPLOAD ->
          Access.WRITE_ACCESS;
      case DELETE_BUCKET,
          PUT_BUCKET_ACL,
          PUT_BUCKET_CORS,
          PUT_ENCRYPTION_CONFIGURATION,
          PUT_LIFECYCLE_CONFIGURATION,
          PUT_BUCKET_OBJECT_LOCK_CONFIGURATION,
          PUT_BUCKET_OWNERSHIP_CONTROLS,
          PUT_BUCKET_POLICY,
          DELETE_BUCKET_POLICY,
          PUT_BUCKET_PUBLIC_ACCESS_BLOCK,
          PUT_BUCKET_TAGGING,
          PUT_BUCKET_VERSIONING,
          PUT_OBJECT_LEGAL_HOLD,
          BYPASS_GOVERNANCE_RETENTION ->
          Access.OWNER_ACCESS;
    };
  }

  private static @Nullable Permission bucketPermissionFor(Action action) {
    return switch (action) {
      case LIST_BUCKET, LIST_BUCKET_VERSIONS, LIST_BUCKET_MULTIPART_UPLOADS -> Permission.READ;
      case PUT_OBJECT, DELETE_OBJECT, ABORT_MULTIPART_UPLOAD, LIST_MULTIPART_UPLOAD_PARTS ->
          Permission.WRITE;
      case GET_BUCKET_ACL -> Permission.READ_ACP;
      case PUT_BUCKET_ACL -> Permission.WRITE_ACP;
      default -> null;
    };
  }

  private static @Nullable Permission objectPermissionFor(Action action) {
    return switch (action) {
      case GET_OBJECT, GET_OBJECT_VERSION, GET_OBJECT_ATTRIBUTES, GET_OBJECT_VERSION_ATTRIBUTES ->
          Permission.READ;
      case GET_OBJECT_ACL, GET_OBJECT_VERSION_ACL -> Permission.READ_ACP;
      case PUT_OBJECT_ACL, PUT_OBJECT_VERSION_ACL -> Permission.WRITE_ACP;
      default -> null;
    };
  }
}
