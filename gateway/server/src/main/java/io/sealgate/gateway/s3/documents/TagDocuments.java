package io.sealgate.gateway.s3.documents;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.contract.TagPair;
import io.sealgate.contract.TagSet;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.UriCodec;
import io.sealgate.gateway.s3.wire.XmlElement;
import io.sealgate.gateway.s3.wire.XmlWriter;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tags, in XML and in a header. */
public final class TagDocuments {
  public static final String HEADER = "x-amz-tagging";

  private TagDocuments() {}

  public static TagSet read(byte[] document) throws S3Exception {
    return inside(
        XmlElement.parse(document, "Tagging").only("TagSet").requiredChild("TagSet").only("Tag"));
  }

  /** The children named Tag. */
  public static TagSet inside(XmlElement parent) throws S3Exception {
    TagSet.Builder tags = TagSet.newBuilder();
    for (XmlElement tag : parent.children("Tag")) {
      tags.addTagsBuilder().setKey(tag.required("Key")).setValue(tag.required("Value"));
    }
    return tags.build();
  }

  public static TagSet ofHeader(@Nullable String header) throws S3Exception {
    TagSet.Builder tags = TagSet.newBuilder();
    for (Query.Parameter pair : Query.parse(requireNonNullElse(header, "")).parameters()) {
      tags.addTagsBuilder().setKey(pair.name()).setValue(pair.value());
    }
    return tags.build();
  }

  public static String asHeader(TagSet tags) {
    return tags.getTagsList().stream()
        .map(tag -> UriCodec.encodeQuery(tag.getKey()) + '=' + UriCodec.encodeQuery(tag.getValue()))
        .collect(Collectors.joining("&"));
  }

  public static Reply write(TagSet tags) {
    List<TagPair> sorted =
        tags.getTagsList().stream().sorted(Comparator.comparing(TagPair::getKey)).toList();
    return addAll(XmlWriter.document("Tagging").open("TagSet"), sorted).reply();
  }

  static XmlWriter addAll(XmlWriter xml, List<TagPair> tags) {
    tags.forEach(
        tag -> xml.open("Tag").add("Key", tag.getKey()).add("Value", tag.getValue()).close());
    return xml;
  }
}
