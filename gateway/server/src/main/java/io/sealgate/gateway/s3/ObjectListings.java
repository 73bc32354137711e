package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sealgate.buckets.VersionIds;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListObjectsResponse;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Versioning;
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
import java.util.List;

/** ListObjects V1 and V2, and ListObjectVersions. */
final class ObjectListings {
  private static final String PAST_KEY = "0".repeat(16);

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
      addOwner(open(xml, "Contents", listing, object), call, object).close();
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
            .addUnlessEmpty("StartAfter", listing.spell(startAfter));
    if (call.query().has("continuation-token")) {
      xml.add("ContinuationToken", token);
    }
    if (listing.continues(page.getTruncated())) {
      xml.add("NextContinuationToken", tokenOf(page.getNextAfter()));
    }
    boolean withOwner = call.query().text("fetch-owner").equalsIgnoreCase("true");
    for (ObjectEntry object : page.getObjectsList()) {
      open(xml, "Contents", listing, object);
      if (withOwner) {
        addOwner(xml, call, object);
      }
      xml.close();
    }
    return listing.finish(xml, page.getCommonPrefixesList());
  }

  Reply listVersions(Call call) throws IOException {
    Listing listing = Listing.of(call.query(), "max-keys");
    String marker = call.query().text("key-marker");
    String versionMarker = call.query().text("version-id-marker");
    ListObjectsRequest.Builder request = request(call, listing, marker).setAllVersions(true);
    if (!versionMarker.isEmpty() && !versionMarker.equals(PAST_KEY)) {
      if (marker.isEmpty()) {
        throw S3Error.INVALID_ARGUMENT.because("A version-id-marker needs a key-marker.");
      }
      request.setAfterVersion(requireNonNull(Names.version(versionMarker)));
    }
    ListObjectsResponse page = catalog.listObjects(request.build());
    XmlWriter xml =
        begin("ListVersionsResult", call, listing, page)
            .add("KeyMarker", listing.spell(marker))
            .add("VersionIdMarker", versionMarker);
    List<ObjectEntry> entries = page.getObjectsList();
    if (listing.continues(page.getTruncated())) {
      // The place, and not the id: it still leads on once a null version has been deleted.
      boolean endsInKey =
          !entries.isEmpty() && entries.getLast().getKey().equals(page.getNextAfter());
      xml.add("NextKeyMarker", listing.spellNextMarker(page.getNextAfter()))
          .add(
              "NextVersionIdMarker",
              versionMarker(call, endsInKey ? entries.getLast().getVersion() : 0));
    }
    for (ObjectEntry entry : entries) {
      open(xml, entry.getDeleteMarker() ? "DeleteMarker" : "Version", listing, entry)
          .add("VersionId", VersionIds.of(entry))
          .add("IsLatest", !entry.getNoncurrent());
      addOwner(xml, call, entry).close();
    }
    return listing.finish(xml, page.getCommonPrefixesList());
  }

  /** With versions, "null" could come to mean a newer one, and the key would be listed again. */
  private static String versionMarker(Call call, long place) {
    return place == 0 && call.settings().getVersioning() != Versioning.NEVER_VERSIONED
        ? PAST_KEY
        : VersionIds.of(place);
  }

  private ListObjectsResponse page(Call call, Listing listing, String after) throws IOException {
    return catalog.listObjects(request(call, listing, after).build());
  }

  private static ListObjectsRequest.Builder request(Call call, Listing listing, String after)
      throws IOException {
    return ListObjectsRequest.newBuilder()
        .setVolumeId(call.volume().getId())
        .setPrefix(listing.prefix())
        .setDelimiter(listing.delimiter())
        .setAfter(after)
        .setLimit(listing.limit());
  }

  private static XmlWriter addOwner(XmlWriter xml, Call call, ObjectEntry entry) {
    return xml.addUser("Owner", call.resource().ownerOf(entry.getSettings()));
  }

  private static XmlWriter begin(
      String root, Call call, Listing listing, ListObjectsResponse page) {
    XmlWriter xml = XmlWriter.document(root).add("Name", call.request().bucket());
    return listing.describe(xml, "MaxKeys", page.getTruncated());
  }

  private static XmlWriter open(XmlWriter xml, String name, Listing listing, ObjectEntry object) {
    xml.open(name)
        .add("Key", listing.spell(object.getKey()))
        .addTime("LastModified", object.getModifiedEpochSeconds());
    return object.getDeleteMarker()
        ? xml
        : xml.addEtag(object.getEtag())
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
