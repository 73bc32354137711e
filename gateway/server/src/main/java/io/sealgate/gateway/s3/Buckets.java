package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.buckets.AclRules;
import io.sealgate.buckets.BucketRules;
import io.sealgate.contract.Access;
import io.sealgate.contract.Acl;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ObjectLock;
import io.sealgate.contract.Ownership;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.User;
import io.sealgate.contract.Versioning;
import io.sealgate.contract.Volume;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.documents.BucketDocuments;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.XmlWriter;
import io.sealgate.gateway.store.Catalog;
import io.sealgate.gateway.store.RefusedException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/** Buckets, each of which is an object volume of the same name. */
final class Buckets {
  private static final String REGION = "us-east-1";
  private static final int MOST_LISTED = 10_000;

  private final Catalog catalog;

  Buckets(Catalog catalog) {
    this.catalog = catalog;
  }

  Reply list(Call call) throws IOException {
    String prefix = call.query().text("prefix");
    String after = call.query().text("continuation-token");
    int limit = call.query().count("max-buckets", MOST_LISTED, MOST_LISTED);
    if (limit == 0) {
      throw S3Error.INVALID_ARGUMENT.because("max-buckets must be at least 1.");
    }
    List<Volume> all = catalog.listVolumes();
    call.pass().confirm();
    List<Volume> volumes =
        all.stream()
            .filter(volume -> VolumeRights.has(call.user(), volume, Access.READ_ACCESS))
            .filter(volume -> volume.getName().startsWith(prefix))
            .filter(volume -> volume.getName().compareTo(after) > 0)
            .sorted(Comparator.comparing(Volume::getName))
            .toList();
    XmlWriter xml =
        XmlWriter.document("ListAllMyBucketsResult")
            .addUser("Owner", call.user().getName())
            .open("Buckets");
    for (Volume volume : volumes.subList(0, Math.min(limit, volumes.size()))) {
      xml.open("Bucket")
          .add("Name", volume.getName())
          .addTime("CreationDate", volume.getCreatedEpochSeconds())
          .close();
    }
    xml.close();
    if (volumes.size() > limit) {
      xml.add("ContinuationToken", volumes.get(limit - 1).getName());
    }
    return xml.addUnlessEmpty("Prefix", prefix).reply();
  }

  Reply create(Call call) throws IOException {
    String name = call.request().bucket();
    if (!Names.couldBeBucket(name)) {
      throw new RefusedException(Refusal.INVALID_VOLUME_NAME);
    }
    byte[] document = call.payload().document();
    if (call.found().hasVolume()) {
      throw taken(call.user(), call.found());
    }
    try {
      catalog.createVolume(name, call.user().getName(), firstSettings(call, document));
    } catch (RefusedException e) {
      if (e.refusal() == Refusal.VOLUME_EXISTS) {
        throw taken(call.user(), catalog.lookup(name, ""));
      }
      throw e;
    }
    return Reply.empty(HttpResponseStatus.OK).with(HttpHeaderNames.LOCATION, "/" + name);
  }

  static Reply head() {
    return Reply.empty(HttpResponseStatus.OK).with("x-amz-bucket-region", REGION);
  }

  Reply delete(Call call) throws IOException {
    catalog.deleteVolume(call.volume(), call.user().getName());
    return Reply.empty(HttpResponseStatus.NO_CONTENT);
  }

  /** S3 spells us-east-1 as no constraint. */
  static Reply location() {
    return XmlWriter.document("LocationConstraint").reply();
  }

  private BucketSettings firstSettings(Call call, byte[] document) throws IOException {
    BucketSettings.Builder settings =
        BucketConfiguration.tagged(
            BucketSettings.newBuilder(), BucketDocuments.readCreation(document));
    String owner = call.user().getName();
    Acl acl = Acls.ofHeaders(call.request(), owner, owner);
    if (acl != null && !acl.equals(AclRules.PRIVATE)) {
      settings.setAcl(Acls.withUsers(catalog, acl));
    }
    if (call.request().flag("x-amz-bucket-object-lock-enabled")) {
      settings
          .setVersioning(Versioning.VERSIONING_ENABLED)
          .setObjectLock(ObjectLock.getDefaultInstance());
    }
    String named = call.request().given("x-amz-object-ownership");
    if (named != null) {
      Ownership ownership = BucketDocuments.OWNERSHIPS.get(named);
      if (ownership == null) {
        throw S3Error.INVALID_ARGUMENT.because(
            "The ownership must be ObjectWriter, BucketOwnerPreferred or BucketOwnerEnforced.");
      }
      settings.setOwnership(ownership);
    }
    BucketRules.checkNew(settings.build());
    return settings.build();
  }

  private static S3Exception taken(User user, LookupResult found) {
    return found.hasVolume() && VolumeRights.has(user, found.getVolume(), Access.READ_ACCESS)
        ? S3Error.BUCKET_ALREADY_OWNED_BY_YOU.because("You already have this bucket.")
        : ErrorReplies.of(Refusal.VOLUME_EXISTS);
  }
}
