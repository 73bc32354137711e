package io.sealgate.gateway.s3;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.Checksum;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Part;
import io.sealgate.gateway.http.HttpDates;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.sse.Protection;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.XmlWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** GetObjectAttributes. */
final class ObjectAttributes {
  private static final Set<String> KNOWN =
      Set.of("ETag", "Checksum", "ObjectParts", "StorageClass", "ObjectSize");

  private ObjectAttributes() {}

  static Reply get(Call call) throws IOException {
    ObjectEntry object = call.object();
    Protection protection = Protection.of(object.getAttributes(), call.customerKey()).unlocked();
    List<String> wanted =
        Texts.split(requireNonNullElse(call.header("x-amz-object-attributes"), ""), ',');
    if (wanted.isEmpty() || !KNOWN.containsAll(wanted)) {
      throw S3Error.INVALID_ARGUMENT.because(
          "x-amz-object-attributes must list some of " + new TreeSet<>(KNOWN) + ".");
    }
    XmlWriter xml = XmlWriter.document("GetObjectAttributesResponse");
    if (wanted.contains("ETag")) {
      xml.add("ETag", object.getEtag());
    }
    Checksum checksum = protection.mask(object.getAttributes().getChecksum());
    if (wanted.contains("Checksum") && !checksum.getValue().isEmpty()) {
      Checksums.addValueAndType(xml.open("Checksum"), checksum).close();
    }
    if (wanted.contains("ObjectParts") && object.getAttributes().getPartBytesCount() > 0) {
      addParts(xml.open("ObjectParts"), call, partsOf(object, protection)).close();
    }
    if (wanted.contains("StorageClass")) {
      xml.add("StorageClass", "STANDARD");
    }
    if (wanted.contains("ObjectSize")) {
      xml.add("ObjectSize", object.getSizeBytes());
    }
    return call.resource()
        .naming(xml.reply())
        .with("Last-Modified", HttpDates.format(object.getModifiedEpochSeconds()));
  }

  /** A copy has only its parts' sizes. */
  private static List<Part> partsOf(ObjectEntry object, Protection protection) {
    List<Part> listed = object.getPartList().getPartsList();
    List<Part> parts = new ArrayList<>();
    for (long sizeBytes : object.getAttributes().getPartBytesList()) {
      int index = parts.size();
      Part.Builder part =
          Part.newBuilder()
              .setSizeBytes(sizeBytes)
              .setNumber(listed.isEmpty() ? index + 1 : listed.get(index).getNumber());
      if (!listed.isEmpty() && !object.getAttributes().getChecksum().getValue().isEmpty()) {
        part.setChecksum(protection.maskPart(listed.get(index).getChecksum(), index));
      }
      parts.add(part.build());
    }
    return parts;
  }

  private static XmlWriter addParts(XmlWriter xml, Call call, List<Part> all) throws S3Exception {
    long marker =
        Texts.count(requireNonNullElse(call.request().given("x-amz-part-number-marker"), "0"));
    long limit =
        Math.min(
            Listing.LARGEST_PAGE,
            Texts.count(requireNonNullElse(call.request().given("x-amz-max-parts"), "1000")));
    if (marker < 0 || limit < 0) {
      throw S3Error.INVALID_ARGUMENT.because(
          "x-amz-max-parts and x-amz-part-number-marker must be numbers.");
    }
    List<Part> rest = all.stream().filter(part -> part.getNumber() > marker).toList();
    List<Part> page = rest.stream().limit(limit).toList();
    xml.add("PartsCount", all.size())
        .add("PartNumberMarker", marker)
        .add("NextPartNumberMarker", page.isEmpty() ? marker : page.getLast().getNumber())
        .add("MaxParts", limit)
        .add("IsTruncated", limit > 0 && page.size() < rest.size());
    for (Part part : page) {
      Checksums.addValue(
              xml.open("Part").add("PartNumber", part.getNumber()).add("Size", part.getSizeBytes()),
              part.getChecksum())
          .close();
    }
    return xml;
  }
}
