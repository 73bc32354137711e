package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListObjectsResponse;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.XmlWriter;
import io.sealgate.gateway.store.Catalog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;

/** ListObjects V1 and V2, and ListObjectVersions, in which each object is its only version. */
final class ObjectListings {
  private final Catalog catalog;

  ObjectListings(Catalog catalog) {
    this.catalog = catalog;
  }

  Reply listV1(Call call) throws IOException {
    Listing listing = Listing.of(call.query(), "max-keys");
    String marker = call.query().text("marker");
    ListObjectsResponse page = page(call, listing, marker);
    XmlWriter xml = begin("ListBucketResult", call, listing, page);
    xml.add("Marker", listing.spell(marker));
    if (listing.continues(page.getTruncated())) {
      xml.add("NextMarker", listing.spellNextMarker(page.getNextAfter()));
    }
    for (ObjectEntry object : page.getObjectsList()) {
      open(xml, "Contents", listing, object).addUser("Owner", call.volume().getOwner()).close();
    }
    return listing.finish(xml, page.getCommonPrefixesList());
  }

  Reply listV2(Call call) throws IOException {
    if (!call.query().text("list-type").equals("2")) {
      throw S3Error.INVALID_ARGUMENT.because("list-type can only be 2.");
    }
    Listing listing = Listing.of(call.query(), "max-keys");
    String token = call.query().text("continuation-token");
    String startAfter = call.query().text("start-after");
    ListObjectsResponse page = page(call, listing, token.isEmpty() ? startAfter : keyOf(token));
    XmlWriter xml =
        begin("ListBucketResult", call, listing, page)
            .add("KeyCount", page.getObjectsCount() + (long) page.getCommonPrefixesCount())
            .addUnlessEmpty("StartAfter", listing.spell(startAfter))
            .addUnlessEmpty("ContinuationToken", token);
    if (listing.continues(page.getTruncated())) {
      xml.add("NextContinuationToken", tokenOf(page.getNextAfter()));
    }
    boolean withOwner = call.query().text("fetch-owner").equalsIgnoreCase("true");
    for (ObjectEntry object : page.getObjectsList()) {
      open(xml, "Contents", listing, object);
      if (withOwner) {
        xml.addUser("Owner", call.volume().getOwner());
      }
      xml.close();
    }
    return listing.finish(xml, page.getCommonPrefixesList());
  }

  Reply listVersions(Call call) throws IOException {
    Listing listing = Listing.of(call.query(), "max-keys");
    String marker = call.query().text("key-marker");
    String versionMarker = call.query().text("version-id-marker");
    Names.checkVersion(versionMarker.isEmpty() ? null : versionMarker);
    ListObjectsResponse page = page(call, listing, marker);
    XmlWriter xml =
        begin("ListVersionsResult", call, listing, page)
            .add("KeyMarker", listing.spell(marker))
            .add("VersionIdMarker", versionMarker);
    if (listing.continues(page.getTruncated())) {
      xml.add("NextKeyMarker", listing.spellNextMarker(page.getNextAfter()))
          .add("NextVersionIdMarker", "null");
    }
    for (ObjectEntry object : page.getObjectsList()) {
      open(xml, "Version", listing, object)
          .add("VersionId", "null")
          .add("IsLatest", true)
          .addUser("Owner", call.volume().getOwner())
          .close();
    }
    return listing.finish(xml, page.getCommonPrefixesList());
  }

  private ListObjectsResponse page(Call call, Listing listing, String after) throws IOException {
    return catalog.listObjects(
        ListObjectsRequest.newBuilder()
            .setVolumeId(call.volume().getId())
            .setPrefix(listing.prefix())
            .setDelimiter(listing.delimiter())
            .setAfter(after)
            .setLimit(listing.limit())
            .build());
  }

  private static XmlWriter begin(
      String root, Call call, Listing listing, ListObjectsResponse page) {
    XmlWriter xml = XmlWriter.document(root).add("Name", call.request().bucket());
    return listing.describe(xml, "MaxKeys", page.getTruncated());
  }

  private static XmlWriter open(XmlWriter xml, String name, Listing listing, ObjectEntry object) {
    return xml.open(name)
        .add("Key", listing.spell(object.getKey()))
        .addTime("LastModified", object.getModifiedEpochSeconds())
        .addEtag(object.getEtag())
        .add("Size", object.getSizeBytes())
        .add("StorageClass", "STANDARD");
  }

  private static String tokenOf(String key) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(key.getBytes(UTF_8));
  }

  private static String keyOf(String token) throws S3Exception {
    try {
      return UTF_8
          .newDecoder()
          .decode(ByteBuffer.wrap(Base64.getUrlDecoder().decode(token)))
          .toString();
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw S3Error.INVALID_ARGUMENT.because("The continuation token is not one of ours.");
    }
  }
}
