package io.sealgate.gateway.s3;

import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.UriCodec;
import io.sealgate.gateway.s3.wire.XmlWriter;
import java.util.List;

/** What all listings of keys share: prefix, delimiter, page size and the spelling of keys. */
record Listing(String prefix, String delimiter, int limit, boolean urlEncoded) {
  static final int LARGEST_PAGE = 1000;

  static Listing of(Query query, String limitName) throws S3Exception {
    String encoding = query.text("encoding-type");
    if (!encoding.isEmpty() && !encoding.equals("url")) {
      throw S3Error.INVALID_ARGUMENT.because("encoding-type can only be url.");
    }
    return new Listing(
        query.text("prefix"),
        query.text("delimiter"),
        query.count(limitName, LARGEST_PAGE, LARGEST_PAGE),
        !encoding.isEmpty());
  }

  String spell(String key) {
    return urlEncoded ? UriCodec.encodePath(key) : key;
  }

  /** The client sends this one back, and would skip keys if it were not exact. */
  String spellNextMarker(String key) throws S3Exception {
    if (!urlEncoded && !XmlWriter.canCarry(key)) {
      throw S3Error.INVALID_ARGUMENT.because(
          "This page ends at a key that XML cannot hold. List with encoding-type=url.");
    }
    return spell(key);
  }

  /** A page of no entries has no marker to go on from, so it is never called truncated. */
  boolean continues(boolean truncated) {
    return truncated && limit > 0;
  }

  XmlWriter describe(XmlWriter xml, String limitElement, boolean truncated) {
    return xml.add("Prefix", spell(prefix))
        .addUnlessEmpty("Delimiter", spell(delimiter))
        .add(limitElement, limit)
        .addUnlessEmpty("EncodingType", urlEncoded ? "url" : "")
        .add("IsTruncated", continues(truncated));
  }

  Reply finish(XmlWriter xml, List<String> commonPrefixes) {
    for (String commonPrefix : commonPrefixes) {
      xml.open("CommonPrefixes").add("Prefix", spell(commonPrefix)).close();
    }
    return xml.reply();
  }
}
