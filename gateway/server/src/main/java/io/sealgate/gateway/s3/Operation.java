package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.HttpMethod;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The operations that are served, and how a request names each. */
enum Operation {
  LIST_BUCKETS("GET", Target.SERVICE, ""),
  CREATE_BUCKET("PUT", Target.BUCKET, ""),
  HEAD_BUCKET("HEAD", Target.BUCKET, ""),
  DELETE_BUCKET("DELETE", Target.BUCKET, ""),
  GET_BUCKET_LOCATION("GET", Target.BUCKET, "location"),
  GET_BUCKET_ACL("GET", Target.BUCKET, "acl"),
  PUT_BUCKET_ACL("PUT", Target.BUCKET, "acl"),
  GET_BUCKET_CORS("GET", Target.BUCKET, "cors"),
  GET_BUCKET_ENCRYPTION("GET", Target.BUCKET, "encryption"),
  GET_BUCKET_POLICY("GET", Target.BUCKET, "policy"),
  GET_BUCKET_TAGGING("GET", Target.BUCKET, "tagging"),
  GET_BUCKET_VERSIONING("GET", Target.BUCKET, "versioning"),
  GET_OBJECT_LOCK_CONFIGURATION("GET", Target.BUCKET, "object-lock"),
  LIST_OBJECTS("GET", Target.BUCKET, ""),
  LIST_OBJECTS_V2("GET", Target.BUCKET, "list-type"),
  LIST_OBJECT_VERSIONS("GET", Target.BUCKET, "versions"),
  LIST_MULTIPART_UPLOADS("GET", Target.BUCKET, "uploads"),
  DELETE_OBJECTS("POST", Target.BUCKET, "delete"),
  SALVAGE("GET", Target.BUCKET, SalvageReads.SUBRESOURCE),
  GET_OBJECT("GET", Target.OBJECT, ""),
  HEAD_OBJECT("HEAD", Target.OBJECT, ""),
  PUT_OBJECT("PUT", Target.OBJECT, ""),
  COPY_OBJECT("PUT", Target.COPY, ""),
  DELETE_OBJECT("DELETE", Target.OBJECT, ""),
  GET_OBJECT_ACL("GET", Target.OBJECT, "acl"),
  PUT_OBJECT_ACL("PUT", Target.OBJECT, "acl"),
  GET_OBJECT_TAGGING("GET", Target.OBJECT, "tagging"),
  CREATE_MULTIPART_UPLOAD("POST", Target.OBJECT, "uploads"),
  UPLOAD_PART("PUT", Target.OBJECT, "uploadId"),
  UPLOAD_PART_COPY("PUT", Target.COPY, "uploadId"),
  LIST_PARTS("GET", Target.OBJECT, "uploadId"),
  COMPLETE_MULTIPART_UPLOAD("POST", Target.OBJECT, "uploadId"),
  ABORT_MULTIPART_UPLOAD("DELETE", Target.OBJECT, "uploadId");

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

  private final String method;
  private final Target target;
  private final String subresource;

  Operation(String method, Target target, String subresource) {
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
          COMPLETE_MULTIPART_UPLOAD,
          SALVAGE ->
          8 << 20;
      default -> 0;
    };
  }

  boolean takesBody() {
    return switch (this) {
      case CREATE_BUCKET,
          PUT_BUCKET_ACL,
          DELETE_OBJECTS,
          PUT_OBJECT,
          PUT_OBJECT_ACL,
          UPLOAD_PART,
          COMPLETE_MULTIPART_UPLOAD ->
          true;
      default -> false;
    };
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
        if (name.regionMatches(true, 0, "x-", 0, 2)) {
          yield false;
        }
        boolean adjusts = LISTING_PARAMETERS.contains(name) || name.startsWith("response-");
        yield !read || (!adjusts && parameter.value().isEmpty()) || SUBRESOURCES.contains(name);
      }
    };
  }
}
