package io.sealgate.gateway.s3;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A valid document for each setting, as the gateway writes it but for the prologue and the
 * namespace.
 */
final class Documents {
  static final String VERSIONING =
      "<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>";
  static final String OBJECT_LOCK =
      "<ObjectLockConfiguration><ObjectLockEnabled>Enabled</ObjectLockEnabled></ObjectLockConfiguration>";

  static final Map<String, String> BY_SUBRESOURCE =
      Map.ofEntries(
          Map.entry("versioning", VERSIONING),
          Map.entry("object-lock", OBJECT_LOCK),
          Map.entry(
              "cors",
              """
              <CORSConfiguration><CORSRule><ID>app</ID><AllowedOrigin>https://*.example.com</AllowedOrigin>\
              <AllowedMethod>GET</AllowedMethod><AllowedMethod>PUT</AllowedMethod><AllowedHeader>x-amz-*</AllowedHeader>\
              <ExposeHeader>ETag</ExposeHeader><MaxAgeSeconds>60</MaxAgeSeconds></CORSRule></CORSConfiguration>\
              """),
          Map.entry(
              "encryption",
              """
              <ServerSideEncryptionConfiguration><Rule><ApplyServerSideEncryptionByDefault>\
              <SSEAlgorithm>aws:kms</SSEAlgorithm><KMSMasterKeyID>payroll</KMSMasterKeyID>\
              </ApplyServerSideEncryptionByDefault><BucketKeyEnabled>true</BucketKeyEnabled></Rule>\
              </ServerSideEncryptionConfiguration>\
              """),
          Map.entry(
              "lifecycle",
              """
              <LifecycleConfiguration><Rule><ID>old logs</ID><Filter><And><Prefix>logs/</Prefix>\
              <Tag><Key>a</Key><Value>b</Value></Tag><ObjectSizeGreaterThan>1</ObjectSizeGreaterThan></And></Filter>\
              <Status>Enabled</Status><Expiration><Days>3</Days></Expiration><NoncurrentVersionExpiration>\
              <NoncurrentDays>1</NoncurrentDays><NewerNoncurrentVersions>2</NewerNoncurrentVersions>\
              </NoncurrentVersionExpiration></Rule><Rule><ID>bare</ID><Prefix></Prefix><Status>Disabled</Status>\
              <Expiration><Date>2030-01-01T00:00:00.000Z</Date></Expiration><AbortIncompleteMultipartUpload>\
              <DaysAfterInitiation>7</DaysAfterInitiation></AbortIncompleteMultipartUpload></Rule></LifecycleConfiguration>\
              """),
          Map.entry("ownershipControls", ownership("BucketOwnerPreferred")),
          Map.entry("publicAccessBlock", blocking("BlockPublicAcls")),
          Map.entry(
              "policy",
              "{\"Statement\": {\"Effect\": \"Allow\", \"Principal\": {\"AWS\": \"guest\"}, \"Action\": \"s3:ListBucket\", \"Resource\": \"*\"}}"),
          Map.entry("tagging", tags("a", "b")),
          Map.entry(
              "retention",
              "<Retention><Mode>GOVERNANCE</Mode><RetainUntilDate>2999-01-01T00:00:00.000Z</RetainUntilDate></Retention>"),
          Map.entry("legal-hold", "<LegalHold><Status>ON</Status></LegalHold>"));

  private Documents() {}

  static String tags(String key, String value) {
    return "<Tagging><TagSet><Tag><Key>%s</Key><Value>%s</Value></Tag></TagSet></Tagging>"
        .formatted(key, value);
  }

  static String ownership(String name) {
    return "<OwnershipControls><Rule><ObjectOwnership>%s</ObjectOwnership></Rule></OwnershipControls>"
        .formatted(name);
  }

  static String blocking(String chosen) {
    return Stream.of(
            "BlockPublicAcls", "IgnorePublicAcls", "BlockPublicPolicy", "RestrictPublicBuckets")
        .map(name -> "<%1$s>%2$s</%1$s>".formatted(name, name.equals(chosen)))
        .collect(
            Collectors.joining(
                "", "<PublicAccessBlockConfiguration>", "</PublicAccessBlockConfiguration>"));
  }

  /** A reply's document, spelt as these are. */
  static String bare(String document) {
    return document.replaceFirst("<\\?xml.*\\n", "").replaceFirst(" xmlns=\"[^\"]*\"", "");
  }
}
