package io.sealgate.gateway.s3;

import io.sealgate.contract.Checksum;
import io.sealgate.contract.ListPartsResponse;
import io.sealgate.contract.ListUploadsRequest;
import io.sealgate.contract.ListUploadsResponse;
import io.sealgate.contract.Part;
import io.sealgate.contract.Upload;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.sse.Protection;
import io.sealgate.gateway.s3.wire.Names;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.XmlWriter;
import io.sealgate.gateway.store.Catalog;
import java.io.IOException;
import java.util.List;

/** ListMultipartUploads and ListParts. */
final class UploadListings {
  private final Catalog catalog;

  UploadListings(Catalog catalog) {
    this.catalog = catalog;
  }

  Reply listUploads(Call call) throws IOException {
    Listing listing = Listing.of(call.query(), "max-uploads");
    String keyMarker = call.query().text("key-marker");
    String idMarker = keyMarker.isEmpty() ? "" : call.query().text("upload-id-marker");
    if (!idMarker.isEmpty() && !Texts.isIdentifier(idMarker)) {
      throw S3Error.INVALID_ARGUMENT.because("upload-id-marker is not an upload's id.");
    }
    ListUploadsResponse page =
        catalog.listUploads(
            ListUploadsRequest.newBuilder()
                .setVolumeId(call.volume().getId())
                .setPrefix(listing.prefix())
                .setDelimiter(listing.delimiter())
                .setAfterKey(keyMarker)
                .setAfterUploadId(idMarker)
                .setLimit(listing.limit())
                .build());
    XmlWriter xml =
        XmlWriter.document("ListMultipartUploadsResult")
            .add("Bucket", call.request().bucket())
            .add("KeyMarker", listing.spell(keyMarker))
            .add("UploadIdMarker", idMarker);
    if (listing.continues(page.getTruncated())) {
      xml.add("NextKeyMarker", listing.spellNextMarker(page.getNextAfterKey()))
          .add("NextUploadIdMarker", page.getNextAfterUploadId());
    }
    listing.describe(xml, "MaxUploads", page.getTruncated());
    for (Upload upload : page.getUploadsList()) {
      xml.open("Upload")
          .add("Key", listing.spell(upload.getKey()))
          .addTime("Initiated", upload.getCreatedEpochSeconds());
      describe(xml, upload, call.resource()).close();
    }
    return listing.finish(xml, page.getCommonPrefixesList());
  }

  Reply listParts(Call call) throws IOException {
    int marker = call.query().count("part-number-marker", 0, Names.LARGEST_PART_NUMBER);
    int limit = call.query().count("max-parts", Listing.LARGEST_PAGE, Listing.LARGEST_PAGE);
    ListPartsResponse page = Uploads.parts(catalog, call, marker, limit);
    List<Part> parts =
        Uploads.revealed(
            page.getPartsList(),
            Protection.of(page.getUpload().getAttributes(), call.customerKey()));
    XmlWriter xml =
        XmlWriter.document("ListPartsResult")
            .add("Bucket", call.request().bucket())
            .add("Key", call.key())
            .add("PartNumberMarker", marker)
            .add("NextPartNumberMarker", parts.isEmpty() ? marker : parts.getLast().getNumber())
            .add("MaxParts", limit)
            .add("IsTruncated", page.getTruncated() && limit > 0);
    describe(xml, page.getUpload(), call.resource());
    for (Part part : parts) {
      xml.open("Part")
          .add("PartNumber", part.getNumber())
          .addTime("LastModified", part.getModifiedEpochSeconds())
          .addEtag(part.getEtag())
          .add("Size", part.getSizeBytes());
      Checksums.addValue(xml, part.getChecksum()).close();
    }
    return xml.reply();
  }

  private static XmlWriter describe(XmlWriter xml, Upload upload, Resource bucket) {
    xml.add("UploadId", upload.getId())
        .addUser("Initiator", upload.getInitiator())
        .addUser("Owner", bucket.ownerOf(upload.getSettings()))
        .add("StorageClass", "STANDARD");
    Checksum plan = upload.getAttributes().getChecksum();
    if (!plan.getAlgorithm().isEmpty()) {
      xml.add("ChecksumAlgorithm", plan.getAlgorithm()).add("ChecksumType", Checksums.type(plan));
    }
    return xml;
  }
}
