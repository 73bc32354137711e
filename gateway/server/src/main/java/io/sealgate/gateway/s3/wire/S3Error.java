package io.sealgate.gateway.s3.wire;

import io.netty.handler.codec.http.HttpResponseStatus;

/** The errors that clients can get, with S3's status and code for each. */
public enum S3Error {
  ACCESS_DENIED(403, "AccessDenied"),
  AUTHORIZATION_HEADER_MALFORMED(400, "AuthorizationHeaderMalformed"),
  AUTHORIZATION_QUERY_PARAMETERS_ERROR(400, "AuthorizationQueryParametersError"),
  BAD_DIGEST(400, "BadDigest"),
  BAD_REQUEST(400, "BadRequest"),
  BUCKET_ALREADY_EXISTS(409, "BucketAlreadyExists"),
  BUCKET_ALREADY_OWNED_BY_YOU(409, "BucketAlreadyOwnedByYou"),
  BUCKET_NOT_EMPTY(409, "BucketNotEmpty"),
  CONTENT_SHA256_MISMATCH(400, "XAmzContentSHA256Mismatch"),
  ENTITY_TOO_LARGE(400, "EntityTooLarge"),
  ENTITY_TOO_SMALL(400, "EntityTooSmall"),
  INCOMPLETE_BODY(400, "IncompleteBody"),
  INTEGRITY_CHECK_FAILED(500, "IntegrityCheckFailed"),
  INTERNAL_ERROR(500, "InternalError"),
  INVALID_ACCESS_KEY_ID(403, "InvalidAccessKeyId"),
  INVALID_ARGUMENT(400, "InvalidArgument"),
  INVALID_BUCKET_NAME(400, "InvalidBucketName"),
  INVALID_DIGEST(400, "InvalidDigest"),
  INVALID_PART(400, "InvalidPart"),
  INVALID_PART_NUMBER(416, "InvalidPartNumber"),
  INVALID_PART_ORDER(400, "InvalidPartOrder"),
  INVALID_RANGE(416, "InvalidRange"),
  INVALID_REQUEST(400, "InvalidRequest"),
  INVALID_URI(400, "InvalidURI"),
  KEY_TOO_LONG(400, "KeyTooLongError"),
  MALFORMED_TRAILER(400, "MalformedTrailerError"),
  MALFORMED_XML(400, "MalformedXML"),
  MAX_MESSAGE_LENGTH_EXCEEDED(400, "MaxMessageLengthExceeded"),
  METADATA_TOO_LARGE(400, "MetadataTooLarge"),
  MISSING_CONTENT_LENGTH(411, "MissingContentLength"),
  NO_SUCH_BUCKET(404, "NoSuchBucket"),
  NO_SUCH_BUCKET_POLICY(404, "NoSuchBucketPolicy"),
  NO_SUCH_CORS_CONFIGURATION(404, "NoSuchCORSConfiguration"),
  NO_SUCH_KEY(404, "NoSuchKey"),
  NO_SUCH_TAG_SET(404, "NoSuchTagSet"),
  NO_SUCH_UPLOAD(404, "NoSuchUpload"),
  NOT_IMPLEMENTED(501, "NotImplemented"),
  OBJECT_LOCK_CONFIGURATION_NOT_FOUND(404, "ObjectLockConfigurationNotFoundError"),
  PRECONDITION_FAILED(412, "PreconditionFailed"),
  REQUEST_HEADER_SECTION_TOO_LARGE(400, "RequestHeaderSectionTooLarge"),
  REQUEST_TIME_TOO_SKEWED(403, "RequestTimeTooSkewed"),
  REQUEST_TIMEOUT(400, "RequestTimeout"),
  SERVICE_UNAVAILABLE(503, "ServiceUnavailable"),
  SIGNATURE_DOES_NOT_MATCH(403, "SignatureDoesNotMatch"),
  SLOW_DOWN(503, "SlowDown");

  private final int status;
  private final String code;

  S3Error(int status, String code) {
    this.status = status;
    this.code = code;
  }

  public HttpResponseStatus status() {
    return HttpResponseStatus.valueOf(status);
  }

  public String code() {
    return code;
  }

  /** The sentence goes to the client, and never to the log. */
  public S3Exception because(String sentence) {
    return new S3Exception(this, sentence);
  }
}
