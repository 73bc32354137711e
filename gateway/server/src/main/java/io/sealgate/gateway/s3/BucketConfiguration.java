package io.sealgate.gateway.s3;

import static io.sealgate.contract.BucketSettings.ACL_FIELD_NUMBER;
import static io.sealgate.contract.BucketSettings.CORS_FIELD_NUMBER;
import static io.sealgate.contract.BucketSettings.ENCRYPTION_FIELD_NUMBER;
import static io.sealgate.contract.BucketSettings.LIFECYCLE_FIELD_NUMBER;
import static io.sealgate.contract.BucketSettings.OBJECT_LOCK_FIELD_NUMBER;
import static io.sealgate.contract.BucketSettings.OWNERSHIP_FIELD_NUMBER;
import static io.sealgate.contract.BucketSettings.POLICY_FIELD_NUMBER;
import static io.sealgate.contract.BucketSettings.PUBLIC_ACCESS_BLOCK_FIELD_NUMBER;
import static io.sealgate.contract.BucketSettings.TAGS_FIELD_NUMBER;
import static io.sealgate.contract.BucketSettings.VERSIONING_FIELD_NUMBER;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.buckets.AclRules;
import io.sealgate.contract.BucketPolicy;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.ChangeBucketRequest;
import io.sealgate.contract.TagSet;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.documents.BucketDocuments;
import io.sealgate.gateway.s3.documents.CorsDocuments;
import io.sealgate.gateway.s3.documents.LifecycleDocuments;
import io.sealgate.gateway.s3.documents.LockDocuments;
import io.sealgate.gateway.s3.documents.TagDocuments;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.XmlWriter;
import io.sealgate.gateway.store.Catalog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Shows and changes a bucket's settings. The metadata service decides what is allowed. */
final class BucketConfiguration {
  /** A setting, and its place in the contract. */
  enum Setting {
    ACL(ACL_FIELD_NUMBER),
    CORS(CORS_FIELD_NUMBER),
    ENCRYPTION(ENCRYPTION_FIELD_NUMBER),
    LIFECYCLE(LIFECYCLE_FIELD_NUMBER),
    OBJECT_LOCK(OBJECT_LOCK_FIELD_NUMBER),
    OWNERSHIP(OWNERSHIP_FIELD_NUMBER),
    POLICY(POLICY_FIELD_NUMBER),
    PUBLIC_ACCESS_BLOCK(PUBLIC_ACCESS_BLOCK_FIELD_NUMBER),
    TAGS(TAGS_FIELD_NUMBER),
    VERSIONING(VERSIONING_FIELD_NUMBER);

    private final int field;

    Setting(int field) {
      this.field = field;
    }
  }

  private final Catalog catalog;
  private final Acls acls;

  BucketConfiguration(Catalog catalog, Acls acls) {
    this.catalog = catalog;
    this.acls = acls;
  }

  /** Gets, puts or deletes it, by the request's method. */
  Reply run(Call call, Setting setting) throws IOException {
    return switch (call.request().method().name()) {
      case "PUT" -> put(call, setting);
      case "DELETE" -> delete(call, setting);
      default -> get(call, setting);
    };
  }

  private static Reply get(Call call, Setting setting) throws IOException {
    BucketSettings all = call.settings();
    S3Error ifAbsent = errorWithout(setting);
    if (ifAbsent != null
        && !all.hasField(BucketSettings.getDescriptor().findFieldByNumber(setting.field))) {
      throw ifAbsent.because("The bucket has no such setting.");
    }
    return switch (setting) {
      case ACL -> Acls.ofBucket(call);
      case CORS -> CorsDocuments.write(all.getCors());
      case ENCRYPTION -> BucketDocuments.write(all.getEncryption());
      case LIFECYCLE -> LifecycleDocuments.write(all.getLifecycle());
      case OBJECT_LOCK -> LockDocuments.write(all.getObjectLock());
      case OWNERSHIP -> BucketDocuments.write(all.getOwnership());
      case POLICY ->
          Reply.of(
              HttpResponseStatus.OK,
              "application/json",
              all.getPolicy().getTextBytes().toByteArray());
      case PUBLIC_ACCESS_BLOCK -> BucketDocuments.write(all.getPublicAccessBlock());
      case TAGS -> TagDocuments.write(all.getTags());
      case VERSIONING -> BucketDocuments.write(all.getVersioning());
    };
  }

  private Reply put(Call call, Setting setting) throws IOException {
    byte[] document = call.payload().document();
    BucketSettings.Builder value = BucketSettings.newBuilder();
    change(
        call,
        setting,
        switch (setting) {
          case ACL -> value.setAcl(acls.forBucket(call));
          case CORS -> value.setCors(CorsDocuments.read(document));
          case ENCRYPTION -> value.setEncryption(BucketDocuments.readEncryption(document));
          case LIFECYCLE -> value.setLifecycle(LifecycleDocuments.read(document));
          case OBJECT_LOCK -> value.setObjectLock(LockDocuments.readLock(document));
          case OWNERSHIP -> value.setOwnership(BucketDocuments.readOwnership(document));
          case POLICY -> value.setPolicy(BucketPolicy.newBuilder().setText(policyText(document)));
          case PUBLIC_ACCESS_BLOCK ->
              value.setPublicAccessBlock(BucketDocuments.readBlock(document));
          case TAGS -> tagged(value, TagDocuments.read(document));
          case VERSIONING -> value.setVersioning(BucketDocuments.readVersioning(document));
        });
    return Reply.empty(
        setting == Setting.POLICY || setting == Setting.TAGS
            ? HttpResponseStatus.NO_CONTENT
            : HttpResponseStatus.OK);
  }

  private Reply delete(Call call, Setting setting) throws IOException {
    change(call, setting, BucketSettings.newBuilder());
    return Reply.empty(HttpResponseStatus.NO_CONTENT);
  }

  /** Whether its policy or its ACL names the public. */
  static Reply policyStatus(Call call) {
    boolean open =
        call.resource().bucket().policy().isPublic() || AclRules.isPublic(call.settings().getAcl());
    return XmlWriter.document("PolicyStatus").add("IsPublic", open).reply();
  }

  /** A bucket with no tags has no set of them. */
  static BucketSettings.Builder tagged(BucketSettings.Builder settings, TagSet tags) {
    return tags.getTagsCount() == 0 ? settings : settings.setTags(tags);
  }

  private void change(Call call, Setting setting, BucketSettings.Builder value) throws IOException {
    catalog.changeBucket(
        ChangeBucketRequest.newBuilder()
            .setVolumeId(call.volume().getId())
            .setSetting(setting.field)
            .setValue(value)
            .setUser(call.user().getName())
            .build());
  }

  /** Null for a setting that has a default. */
  private static @Nullable S3Error errorWithout(Setting setting) {
    return switch (setting) {
      case ACL, ENCRYPTION, VERSIONING -> null;
      case CORS -> S3Error.NO_SUCH_CORS_CONFIGURATION;
      case LIFECYCLE -> S3Error.NO_SUCH_LIFECYCLE_CONFIGURATION;
      case OBJECT_LOCK -> S3Error.OBJECT_LOCK_CONFIGURATION_NOT_FOUND;
      case OWNERSHIP -> S3Error.OWNERSHIP_CONTROLS_NOT_FOUND;
      case POLICY -> S3Error.NO_SUCH_BUCKET_POLICY;
      case PUBLIC_ACCESS_BLOCK -> S3Error.NO_SUCH_PUBLIC_ACCESS_BLOCK_CONFIGURATION;
      case TAGS -> S3Error.NO_SUCH_TAG_SET;
    };
  }

  private static String policyText(byte[] document) throws S3Exception {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(document)).toString();
    } catch (CharacterCodingException e) {
      throw S3Error.MALFORMED_POLICY.because("A policy must be UTF-8.");
    }
  }
}
