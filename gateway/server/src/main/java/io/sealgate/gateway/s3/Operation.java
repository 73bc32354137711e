package io.sealgate.gateway.s3;

import static java.util.Objects.requireNonNull;

import io.netty.handler.codec.http.HttpMethod;
import io.sealgate.buckets.policy.Action;
import io.sealgate.gateway.s3.payload.Payload;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The operations that are served, how a request names each, and what a policy calls it. */
enum Operation {
  LIST_BUCKETS("GET", Target.SERVICE, "", null),
  PREFLIGHT("OPTIONS", Target.BUCKET, "", null),

  CREATE_BUCKET("PUT", Target.BUCKET, "", null),
  HEAD_BUCKET("HEAD", Target.BUCKET, "", Action.LIST_BUCKET),
  DELETE_BUCKET("DELETE", Target.BUCKET, "", Action.DELETE_BUCKET),
  GET_BUCKET_LOCATION("GET", Target.BUCKET, "location", Action.GET_BUCKET_LOCATION),
  GET_BUCKET_ACL("GET", Target.BUCKET, "acl", Action.GET_BUCKET_ACL),
  PUT_BUCKET_ACL("PUT", Target.BUCKET, "acl", Action.PUT_BUCKET_ACL),
  GET_BUCKET_CORS("GET", Target.BUCKET, "cors", Action.GET_BUCKET_CORS),
  PUT_BUCKET_CORS("PUT", Target.BUCKET, "cors", Action.PUT_BUCKET_CORS),
  DELETE_BUCKET_CORS("DELETE", Target.BUCKET, "cors", Action.PUT_BUCKET_CORS),
  GET_BUCKET_ENCRYPTION("GET", Target.BUCKET, "encryption", Action.GET_ENCRYPTION_CONFIGURATION),
  PUT_BUCKET_ENCRYPTION("PUT", Target.BUCKET, "encryption", Action.PUT_ENCRYPTION_CONFIGURATION),
  DELETE_BUCKET_ENCRYPTION(
      "DELETE", Target.BUCKET, "encryption", Action.PUT_ENCRYPTION_CONFIGURATION),
  GET_BUCKET_LIFECYCLE("GET", Target.BUCKET, "lifecycle", Action.GET_LIFECYCLE_CONFIGURATION),
  PUT_BUCKET_LIFECYCLE("PUT", Target.BUCKET, "lifecycle", Action.PUT_LIFECYCLE_CONFIGURATION),
  DELETE_BUCKET_LIFECYCLE("DELETE", Target.BUCKET, "lifecycle", Action.PUT_LIFECYCLE_CONFIGURATION),
  GET_BUCKET_OWNERSHIP_CONTROLS(
      "GET", Target.BUCKET, "ownershipControls", Action.GET_BUCKET_OWNERSHIP_CONTROLS),
  PUT_BUCKET_OWNERSHIP_CONTROLS(
      "PUT", Target.BUCKET, "ownershipControls", Action.PUT_BUCKET_OWNERSHIP_CONTROLS),
  DELETE_BUCKET_OWNERSHIP_CONTROLS(
      "DELETE", Target.BUCKET, "ownershipControls", Action.PUT_BUCKET_OWNERSHIP_CONTROLS),
  GET_BUCKET_POLICY("GET", Target.BUCKET, "policy", Action.GET_BUCKET_POLICY),
  PUT_BUCKET_POLICY("PUT", Target.BUCKET, "policy", Action.PUT_BUCKET_POLICY),
  DELETE_BUCKET_POLICY("DELETE", Target.BUCKET, "policy", Action.DELETE_BUCKET_POLICY),
  GET_BUCKET_POLICY_STATUS("GET", Target.BUCKET, "policyStatus", Action.GET_BUCKET_POLICY_STATUS),
  GET_PUBLIC_ACCESS_BLOCK(
      "GET", Target.BUCKET, "publicAccessBlock", Action.GET_BUCKET_PUBLIC_ACCESS_BLOCK),
  PUT_PUBLIC_ACCESS_BLOCK(
      "PUT", Target.BUCKET, "publicAccessBlock", Action.PUT_BUCKET_PUBLIC_ACCESS_BLOCK),
  DELETE_PUBLIC_ACCESS_BLOCK(
      "DELETE", Target.BUCKET, "publicAccessBlock", Action.PUT_BUCKET_PUBLIC_ACCESS_BLOCK),
  GET_BUCKET_TAGGING("GET", Target.BUCKET, "tagging", Action.GET_BUCKET_TAGGING),
  PUT_BUCKET_TAGGING("PUT", Target.BUCKET, "tagging", Action.PUT_BUCKET_TAGGING),
  DELETE_BUCKET_TAGGING("DELETE", Target.BUCKET, "tagging", Action.PUT_BUCKET_TAGGING),
  GET_BUCKET_VERSIONING("GET", Target.BUCKET, "versioning", Action.GET_BUCKET_VERSIONING),
  PUT_BUCKET_VERSIONING("PUT", Target.BUCKET, "versioning", Action.PUT_BUCKET_VERSIONING),
  GET_OBJECT_LOCK_CONFIGURATION(
      "GET", Target.BUCKET, "object-lock", Action.GET_BUCKET_OBJECT_LOCK_CONFIGURATION),
  PUT_OBJECT_LOCK_CONFIGURATION(
      "PUT", Target.BUCKET, "object-lock", Action.PUT_BUCKET_OBJECT_LOCK_CONFIGURATION),

  LIST_OBJECTS("GET", Target.BUCKET, "", Action.LIST_BUCKET),
  LIST_OBJECTS_V2("GET", Target.BUCKET, "list-type", Action.LIST_BUCKET),
  LIST_OBJECT_VERSIONS("GET", Target.BUCKET, "versions", Action.LIST_BUCKET_VERSIONS),
  LIST_MULTIPART_UPLOADS("GET", Target.BUCKET, "uploads", Action.LIST_BUCKET_MULTIPART_UPLOADS),
  DELETE_OBJECTS("POST", Target.BUCKET, "delete", Action.DELETE_OBJECT),
  POST_OBJECT("POST", Target.BUCKET, "", Action.PUT_OBJECT),
  SALVAGE("GET", Target.BUCKET, SalvageReads.SUBRESOURCE, Action.GET_OBJECT),

  GET_OBJECT("GET", Target.OBJECT, "", Action.GET_OBJECT),
  HEAD_OBJECT("HEAD", Target.OBJECT, "", Action.GET_OBJECT),
  GET_OBJECT_ATTRIBUTES("GET", Target.OBJECT, "attributes", Action.GET_OBJECT_ATTRIBUTES),
  PUT_OBJECT("PUT", Target.OBJECT, "", Action.PUT_OBJECT),
  COPY_OBJECT("PUT", Target.COPY, "", Action.PUT_OBJECT),
  DELETE_OBJECT("DELETE", Target.OBJECT, "", Action.DELETE_OBJECT),
  GET_OBJECT_ACL("GET", Target.OBJECT, "acl", Action.GET_OBJECT_ACL),
  PUT_OBJECT_ACL("PUT", Target.OBJECT, "acl", Action.PUT_OBJECT_ACL),
  GET_OBJECT_TAGGING("GET", Target.OBJECT, "tagging", Action.GET_OBJECT_TAGGING),
  PUT_OBJECT_TAGGING("PUT", Target.OBJECT, "tagging", Action.PUT_OBJECT_TAGGING),
  DELETE_OBJECT_TAGGING("DELETE", Target.OBJECT, "tagging", Action.DELETE_OBJECT_TAGGING),
  GET_OBJECT_RETENTION("GET", Target.OBJECT, "retention", Action.GET_OBJECT_RETENTION),
  PUT_OBJECT_RETENTION("PUT", Target.OBJECT, "retention", Action.PUT_OBJECT_RETENTION),
  GET_OBJECT_LEGAL_HOLD("GET", Target.OBJECT, "legal-hold", Action.GET_OBJECT_LEGAL_HOLD),
  PUT_OBJECT_LEGAL_HOLD("PUT", Target.OBJECT, "legal-hold", Action.PUT_OBJECT_LEGAL_HOLD),

  CREATE_MULTIPART_UPLOAD("POST", Target.OBJECT, "uploads", Action.PUT_OBJECT),
  UPLOAD_PART("PUT", Target.OBJECT, "uploadId", Action.PUT_OBJECT),
  UPLOAD_PART_COPY("PUT", Target.COPY, "uploadId", Action.PUT_OBJECT),
  LIST_PARTS("GET", Target.OBJECT, "uploadId", Action.LIST_MULTIPART_UPLOAD_PARTS),
  COMPLETE_MULTIPART_UPLOAD("POST", Target.OBJECT, "uploadId", Action.PUT_OBJECT),
  ABORT_MULTIPART_UPLOAD("DELETE", Target.OBJECT, "uploadId", Action.ABORT_MULTIPART_UPLOAD);

  private enum Target {
    SERVICE,
    BUCKET,
    OBJECT,
    /** An object, with another as its source. */
    COPY
  }

  private static final List<Operation> ALL = List.of(values());
  private static final Set<String> SUBRESOURCES =
      ALL.stream().map(operation -> operation.subresource).collect(Collectors.toUnmodifiableSet());

  /** Parameters that adjust a listing, and that clients also send empty. */
  private static final Set<String> LISTING_PARAMETERS =
      Set.of(
          "bucket-region",
          "continuation-token",
          "delimiter",
          "encoding-type",
          "fetch-owner",
          "key-marker",
          "marker",
          "max-buckets",
          "max-keys",
          "max-parts",
          "max-uploads",
          "part-number-marker",
          "prefix",
          "start-after",
          "upload-id-marker",
          "version-id-marker");

  /** What a presigned URL of Version 2 carries. */
  private static final Set<String> SIGNING_PARAMETERS =
      Set.of("AWSAccessKeyId", "Expires", "Signature", "content-md5", "content-type");

  private final String method;
  private final Target target;
  private final String subresource;
  private final @Nullable Action action;

  Operation(String method, Target target, String subresource, @Nullable Action action) {
    this.action = action;
    this.method = method;
    this.target = target;
    this.subresource = subresource;
  }

  static Operation of(S3Request request) throws S3Exception {
    Target target = targetOf(request);
    String method = request.method().name();
    String subresource = "";
    for (Query.Parameter parameter : request.query().parameters()) {
      if (isSubresource(parameter, request)) {
        subresource =
            subresource.isEmpty() ? parameter.name() : subresource + '&' + parameter.name();
      }
    }
    for (Operation operation : ALL) {
      if (operation.target == target
          && operation.method.equals(method)
          && operation.subresource.equals(subresource)) {
        return operation;
      }
    }
    throw S3Error.NOT_IMPLEMENTED.because(
        "This operation is not implemented: "
            + method
            + (subresource.isEmpty() ? "" : " ?")
            + subresource
            + ".");
  }

  /** The memory that it needs beyond a plain request's: for 1,000 long keys, or 10,000 parts. */
  long extraBytes() {
    return switch (this) {
      case LIST_BUCKETS,
          LIST_OBJECTS,
          LIST_OBJECTS_V2,
          LIST_OBJECT_VERSIONS,
          LIST_MULTIPART_UPLOADS,
          LIST_PARTS,
          GET_OBJECT_ATTRIBUTES,
          COMPLETE_MULTIPART_UPLOAD,
          SALVAGE ->
          8 << 20;
      default -> 0;
    };
  }

  /** Only those that need it may draw on the memory that all large documents share. */
  Payload.Documents documents() {
    boolean large =
        switch (this) {
          case DELETE_OBJECTS,
              COMPLETE_MULTIPART_UPLOAD,
              PUT_BUCKET_LIFECYCLE,
              PUT_BUCKET_CORS,
              PUT_BUCKET_TAGGING ->
              true;
          default -> false;
        };
    return new Payload.Documents(large, extraBytes());
  }

  /** Only three operations have none, since they are not a bucket's to allow. */
  Action action() {
    return requireNonNull(action);
  }

  boolean onlyReads() {
    return method.equals("GET") || method.equals("HEAD") || this == PREFLIGHT;
  }

  boolean takesBody() {
    return (method.equals("PUT") && target != Target.COPY)
        || (method.equals("POST") && this != CREATE_MULTIPART_UPLOAD);
  }

  /** Such a body cannot be read a second time. */
  boolean takesContent() {
    return this == PUT_OBJECT || this == POST_OBJECT || this == UPLOAD_PART;
  }

  boolean takesVersion() {
    return target == Target.OBJECT
        && action != Action.PUT_OBJECT
        && !subresource.equals("uploadId");
  }

  boolean copies() {
    return target == Target.COPY;
  }

  private static Target targetOf(S3Request request) {
    if (request.key().isEmpty()) {
      return request.bucket().isEmpty() ? Target.SERVICE : Target.BUCKET;
    }
    boolean copy =
        request.method().equals(HttpMethod.PUT) && request.headers().contains(CopySource.HEADER);
    return copy ? Target.COPY : Target.OBJECT;
  }

  /**
   * S3 keeps gaining subresources, so an unknown name counts as one: it must never fall through to
   * a put or a delete. Only on a read is an unknown name with a value ignored.
   */
  private static boolean isSubresource(Query.Parameter parameter, S3Request request) {
    String name = parameter.name();
    boolean read =
        request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD);
    return switch (name) {
      case "partNumber" -> !read && !request.query().has("uploadId");
      case "versionId" -> request.key().isEmpty();
      default -> {
        if (name.regionMatches(true, 0, "x-", 0, 2) || SIGNING_PARAMETERS.contains(name)) {
          yield false;
        }
        boolean adjusts = LISTING_PARAMETERS.contains(name) || name.startsWith("response-");
        yield !read || (!adjusts && parameter.value().isEmpty()) || SUBRESOURCES.contains(name);
      }
    };
  }
}
