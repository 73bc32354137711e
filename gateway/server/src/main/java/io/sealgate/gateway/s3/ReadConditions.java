package io.sealgate.gateway.s3;

import io.sealgate.contract.ObjectEntry;
import io.sealgate.gateway.http.HttpDates;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The conditions of a read or of a copy's source (RFC 9110, section 13.2.2). */
record ReadConditions(
    @Nullable String match,
    @Nullable String noneMatch,
    @Nullable Instant unmodifiedSince,
    @Nullable Instant modifiedSince) {

  static ReadConditions ofRead(S3Request request) {
    return new ReadConditions(
        request.header("if-match"),
        request.header("if-none-match"),
        HttpDates.parse(request.header("if-unmodified-since")),
        HttpDates.parse(request.header("if-modified-since")));
  }

  static ReadConditions ofCopySource(S3Request request) {
    return new ReadConditions(
        request.header("x-amz-copy-source-if-match"),
        request.header("x-amz-copy-source-if-none-match"),
        HttpDates.parse(request.header("x-amz-copy-source-if-unmodified-since")),
        HttpDates.parse(request.header("x-amz-copy-source-if-modified-since")));
  }

  /** Whether If-Range, if there is one, names this very object. */
  static boolean allowsRange(@Nullable String ifRange, ObjectEntry object) {
    return ifRange == null
        || Texts.unquoted(ifRange).equals(object.getEtag())
        || modified(object).equals(HttpDates.parse(ifRange));
  }

  /** Whether the object is not the one that the client wants. */
  boolean fail(ObjectEntry object) {
    if (match != null) {
      return !lists(match, object, false);
    }
    return unmodifiedSince != null && modified(object).isAfter(unmodifiedSince);
  }

  /** Whether the client has the object already. */
  boolean notModified(ObjectEntry object) {
    if (noneMatch != null) {
      return lists(noneMatch, object, true);
    }
    return modifiedSince != null && !modified(object).isAfter(modifiedSince);
  }

  private static boolean lists(String etags, ObjectEntry object, boolean weak) {
    for (String etag : Texts.split(etags, ',')) {
      String strong = weak && etag.startsWith("W/") ? etag.substring(2) : etag;
      if (etag.equals("*") || Texts.unquoted(strong).equals(object.getEtag())) {
        return true;
      }
    }
    return false;
  }

  private static Instant modified(ObjectEntry object) {
    return Instant.ofEpochSecond(object.getModifiedEpochSeconds());
  }
}
