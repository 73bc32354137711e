package io.sealgate.buckets.policy;

/** What a policy's conditions and variables can see of a request. */
public enum ConditionKey {
  CURRENT_TIME("aws:CurrentTime"),
  EPOCH_TIME("aws:EpochTime"),
  PRINCIPAL_ARN("aws:PrincipalArn"),
  PRINCIPAL_TYPE("aws:PrincipalType"),
  REFERER("aws:Referer"),
  SECURE_TRANSPORT("aws:SecureTransport"),
  SOURCE_IP("aws:SourceIp"),
  USER_AGENT("aws:UserAgent"),
  USER_ID("aws:userid"),
  USER_NAME("aws:username"),
  AUTH_TYPE("s3:authType"),
  DELIMITER("s3:delimiter"),
  EXISTING_OBJECT_TAG("s3:ExistingObjectTag/"),
  IF_MATCH("s3:if-match"),
  IF_NONE_MATCH("s3:if-none-match"),
  MAX_KEYS("s3:max-keys"),
  OBJECT_CREATION_OPERATION("s3:ObjectCreationOperation"),
  OBJECT_LOCK_LEGAL_HOLD("s3:object-lock-legal-hold"),
  OBJECT_LOCK_MODE("s3:object-lock-mode"),
  OBJECT_LOCK_REMAINING_RETENTION_DAYS("s3:object-lock-remaining-retention-days"),
  OBJECT_LOCK_RETAIN_UNTIL_DATE("s3:object-lock-retain-until-date"),
  PREFIX("s3:prefix"),
  REQUEST_OBJECT_TAG("s3:RequestObjectTag/"),
  REQUEST_OBJECT_TAG_KEYS("s3:RequestObjectTagKeys"),
  SIGNATURE_AGE("s3:signatureAge"),
  SIGNATURE_VERSION("s3:signatureversion"),
  TLS_VERSION("s3:TlsVersion"),
  VERSION_ID("s3:VersionId"),
  ACL("s3:x-amz-acl"),
  CONTENT_SHA256("s3:x-amz-content-sha256"),
  COPY_SOURCE("s3:x-amz-copy-source"),
  GRANT_FULL_CONTROL("s3:x-amz-grant-full-control"),
  GRANT_READ("s3:x-amz-grant-read"),
  GRANT_READ_ACP("s3:x-amz-grant-read-acp"),
  GRANT_WRITE("s3:x-amz-grant-write"),
  GRANT_WRITE_ACP("s3:x-amz-grant-write-acp"),
  METADATA_DIRECTIVE("s3:x-amz-metadata-directive"),
  ENCRYPTION("s3:x-amz-server-side-encryption"),
  KMS_KEY_ID("s3:x-amz-server-side-encryption-aws-kms-key-id"),
  CUSTOMER_ALGORITHM("s3:x-amz-server-side-encryption-customer-algorithm"),
  STORAGE_CLASS("s3:x-amz-storage-class");

  /** A key as a policy names it. The tag is empty unless the key ends in a slash. */
  public record Named(ConditionKey key, String tag) {}

  private final String text;

  ConditionKey(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }

  static Named parse(String name) {
    int tagStart = name.indexOf('/') + 1;
    String stem = tagStart == 0 ? name : name.substring(0, tagStart);
    for (ConditionKey key : values()) {
      if (key.text.equalsIgnoreCase(stem) && tagStart < name.length()) {
        return new Named(key, name.substring(stem.length()));
      }
    }
    throw new PolicyException("The condition key " + name + " is not supported.");
  }
}
