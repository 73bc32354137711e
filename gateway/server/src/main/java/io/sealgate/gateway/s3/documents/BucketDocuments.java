package io.sealgate.gateway.s3.documents;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.Encryption;
import io.sealgate.contract.Ownership;
import io.sealgate.contract.PublicAccessBlock;
import io.sealgate.contract.TagSet;
import io.sealgate.contract.Versioning;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.sse.EncryptionLabels;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.XmlElement;
import io.sealgate.gateway.s3.wire.XmlWriter;
import java.util.Map;

/** A bucket's small settings in XML. */
public final class BucketDocuments {
  public static final Map<String, Ownership> OWNERSHIPS =
      Map.of(
          "ObjectWriter",
          Ownership.OBJECT_WRITER,
          "BucketOwnerPreferred",
          Ownership.BUCKET_OWNER_PREFERRED,
          "BucketOwnerEnforced",
          Ownership.BUCKET_OWNER_ENFORCED);

  private static final Map<String, Versioning> VERSIONINGS =
      Map.of(
          "Enabled", Versioning.VERSIONING_ENABLED, "Suspended", Versioning.VERSIONING_SUSPENDED);
  private static final String BY_DEFAULT = "ApplyServerSideEncryptionByDefault";

  private BucketDocuments() {}

  /**
   * The tags of a new bucket. Clients name their own region here unasked, and every region is this
   * one.
   */
  public static TagSet readCreation(byte[] document) throws S3Exception {
    XmlElement tags =
        document.length == 0
            ? null
            : XmlElement.parse(document, "CreateBucketConfiguration")
                .only("LocationConstraint", "Tags")
                .child("Tags");
    return tags == null ? TagSet.getDefaultInstance() : TagDocuments.inside(tags.only("Tag"));
  }

  public static Versioning readVersioning(byte[] document) throws S3Exception {
    XmlElement root =
        XmlElement.parse(document, "VersioningConfiguration").only("Status", "MfaDelete");
    if (root.child("MfaDelete") != null
        && root.choice("MfaDelete", Map.of("Enabled", true, "Disabled", false))) {
      throw S3Error.NOT_IMPLEMENTED.because("MFA delete is not implemented.");
    }
    return root.choice("Status", VERSIONINGS);
  }

  public static Reply write(Versioning versioning) {
    return XmlWriter.document("VersioningConfiguration")
        .addUnlessEmpty("Status", nameOf(versioning, VERSIONINGS))
        .reply();
  }

  public static Ownership readOwnership(byte[] document) throws S3Exception {
    return XmlElement.parse(document, "OwnershipControls")
        .only("Rule")
        .requiredChild("Rule")
        .only("ObjectOwnership")
        .choice("ObjectOwnership", OWNERSHIPS);
  }

  public static Reply write(Ownership ownership) {
    return XmlWriter.document("OwnershipControls")
        .open("Rule")
        .add("ObjectOwnership", nameOf(ownership, OWNERSHIPS))
        .reply();
  }

  public static PublicAccessBlock readBlock(byte[] document) throws S3Exception {
    XmlElement root =
        XmlElement.parse(document, "PublicAccessBlockConfiguration")
            .only(
                "BlockPublicAcls",
                "IgnorePublicAcls",
                "BlockPublicPolicy",
                "RestrictPublicBuckets");
    return PublicAccessBlock.newBuilder()
        .setBlockPublicAcls(root.flag("BlockPublicAcls"))
        .setIgnorePublicAcls(root.flag("IgnorePublicAcls"))
        .setBlockPublicPolicy(root.flag("BlockPublicPolicy"))
        .setRestrictPublicBuckets(root.flag("RestrictPublicBuckets"))
        .build();
  }

  public static Reply write(PublicAccessBlock block) {
    return XmlWriter.document("PublicAccessBlockConfiguration")
        .add("BlockPublicAcls", block.getBlockPublicAcls())
        .add("IgnorePublicAcls", block.getIgnorePublicAcls())
        .add("BlockPublicPolicy", block.getBlockPublicPolicy())
        .add("RestrictPublicBuckets", block.getRestrictPublicBuckets())
        .reply();
  }

  public static Encryption readEncryption(byte[] document) throws S3Exception {
    XmlElement rule =
        XmlElement.parse(document, "ServerSideEncryptionConfiguration")
            .only("Rule")
            .requiredChild("Rule")
            .only(BY_DEFAULT, "BucketKeyEnabled");
    XmlElement chosen = rule.requiredChild(BY_DEFAULT).only("SSEAlgorithm", "KMSMasterKeyID");
    String keyId = requireNonNullElse(chosen.optional("KMSMasterKeyID"), "").trim();
    return EncryptionLabels.of(
            chosen.required("SSEAlgorithm").trim(), keyId.isEmpty() ? null : keyId)
        .toBuilder()
        .setBucketKey(rule.flag("BucketKeyEnabled"))
        .build();
  }

  public static Reply write(Encryption encryption) {
    return XmlWriter.document("ServerSideEncryptionConfiguration")
        .open("Rule")
        .open(BY_DEFAULT)
        .add("SSEAlgorithm", EncryptionLabels.algorithmOf(encryption))
        .addUnlessEmpty("KMSMasterKeyID", encryption.getKmsKeyId())
        .close()
        .add("BucketKeyEnabled", encryption.getBucketKey())
        .reply();
  }

  private static <T> String nameOf(T value, Map<String, T> names) {
    return names.entrySet().stream()
        .filter(name -> name.getValue().equals(value))
        .map(Map.Entry::getKey)
        .findAny()
        .orElse("");
  }
}
