package io.sealgate.gateway.s3.wire;

import io.netty.handler.codec.http.HttpResponseStatus;

/** The errors that clients can get, with S3's status and code for each. */
public enum S3Error {
  ACCESS_CONTROL_LIST_NOT_SUPPORTED(400, "AccessControlListNotSupported"),
  ACCESS_DENIED(403, "AccessDenied"),
  ACCESS_FORBIDDEN(403, "AccessForbidden"),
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
  INVALID_BUCKET_ACL_WITH_OBJECT_OWNERSHIP(400, "InvalidBucketAclWithObjectOwnership"),
  INVALID_BUCKET_NAME(400, "InvalidBucketName"),
  INVALID_BUCKET_STATE(409, "InvalidBucketState"),
  INVALID_DIGEST(400, "InvalidDigest"),
  INVALID_ENCRYPTION_ALGORITHM(400, "InvalidEncryptionAlgorithmError"),
  INVALID_PART(400, "InvalidPart"),
  INVALID_PART_NUMBER(416, "InvalidPartNumber"),
  INVALID_PART_ORDER(400, "InvalidPartOrder"),
  INVALID_POLICY_DOCUMENT(400, "InvalidPolicyDocument"),
  INVALID_RANGE(416, "InvalidRange"),
  INVALID_REQUEST(400, "InvalidRequest"),
  INVALID_RETENTION_PERIOD(400, "InvalidRetentionPeriod"),
  INVALID_TAG(400, "InvalidTag"),
  INVALID_URI(400, "InvalidURI"),
  KEY_TOO_LONG(400, "KeyTooLongError"),
  MALFORMED_ACL(400, "MalformedACLError"),
  MALFORMED_POLICY(400, "MalformedPolicy"),
  MALFORMED_POST_REQUEST(400, "MalformedPOSTRequest"),
  MALFORMED_TRAILER(400, "MalformedTrailerError"),
  MALFORMED_XML(400, "MalformedXML"),
  MAX_MESSAGE_LENGTH_EXCEEDED(400, "MaxMessageLengthExceeded"),
  MAX_POST_PRE_DATA_LENGTH_EXCEEDED(400, "MaxPostPreDataLengthExceededError"),
  METADATA_TOO_LARGE(400, "MetadataTooLarge"),
  METHOD_NOT_ALLOWED(405, "MethodNotAllowed"),
  MISSING_CONTENT_LENGTH(411, "MissingContentLength"),
  NOT_IMPLEMENTED(501, "NotImplemented"),
  NO_SUCH_BUCKET(404, "NoSuchBucket"),
  NO_SUCH_BUCKET_POLICY(404, "NoSuchBucketPolicy"),
  NO_SUCH_CORS_CONFIGURATION(404, "NoSuchCORSConfiguration"),
  NO_SUCH_KEY(404, "NoSuchKey"),
  NO_SUCH_LIFECYCLE_CONFIGURATION(404, "NoSuchLifecycleConfiguration"),
  NO_SUCH_OBJECT_LOCK_CONFIGURATION(404, "NoSuchObjectLockConfiguration"),
  NO_SUCH_PUBLIC_ACCESS_BLOCK_CONFIGURATION(404, "NoSuchPublicAccessBlockConfiguration"),
  NO_SUCH_TAG_SET(404, "NoSuchTagSet"),
  NO_SUCH_UPLOAD(404, "NoSuchUpload"),
  NO_SUCH_VERSION(404, "NoSuchVersion"),
  OBJECT_LOCK_CONFIGURATION_NOT_FOUND(404, "ObjectLockConfigurationNotFoundError"),
  OWNERSHIP_CONTROLS_NOT_FOUND(404, "OwnershipControlsNotFoundError"),
  PRECONDITION_FAILED(412, "PreconditionFailed"),
  QUOTA_EXCEEDED(403, "QuotaExceeded"),
  REQUEST_HEADER_SECTION_TOO_LARGE(400, "RequestHeaderSectionTooLarge"),
  REQUEST_TIMEOUT(400, "RequestTimeout"),
  REQUEST_TIME_TOO_SKEWED(403, "RequestTimeTooSkewed"),
  SERVICE_UNAVAILABLE(503, "ServiceUnavailable"),
  SIGNATURE_DOES_NOT_MATCH(403, "SignatureDoesNotMatch"),
  SLOW_DOWN(503, "SlowDown"),
  UNRESOLVABLE_GRANT_BY_EMAIL_ADDRESS(400, "UnresolvableGrantByEmailAddress");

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
