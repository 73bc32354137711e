package io.sealgate.gateway.s3;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.sealgate.buckets.LifecycleRules;
import io.sealgate.contract.Attributes;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.gateway.http.HttpDates;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.UriCodec;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The headers that are kept with an object, byte for byte, and given back with it. */
final class StoredHeaders {
  /** Cookies ignore ports, so a stored page could otherwise plant the console's. */
  private static final String SANDBOX = "sandbox allow-scripts allow-downloads";

  private static final String METADATA_PREFIX = "x-amz-meta-";
  private static final int LARGEST_METADATA_BYTES = 2 << 10;
  private static final int LARGEST_TOTAL_BYTES = 8 << 10;
  private static final Set<String> STANDARD =
      Set.of(
          "cache-control",
          "content-disposition",
          "content-encoding",
          "content-language",
          "content-type",
          "expires");

  private StoredHeaders() {}

  static Attributes.Builder of(S3Request request) throws S3Exception {
    Map<String, String> stored = new HashMap<>();
    for (Map.Entry<String, String> header : request.headers()) {
      String name = header.getKey().toLowerCase(Locale.ROOT);
      if (name.startsWith(METADATA_PREFIX)
          || (STANDARD.contains(name) && !header.getValue().isEmpty())) {
        stored.merge(name, header.getValue(), (first, next) -> first + ',' + next);
      }
    }
    stored.computeIfPresent("content-encoding", (name, value) -> withoutFraming(value));
    checkSize(stored);
    return Attributes.newBuilder().putAllHeaders(stored);
  }

  /** Adds an object's headers to a reply, as changed by any response-* parameters. */
  static void addTo(Reply reply, Attributes attributes, Query query) throws S3Exception {
    reply.with(HttpHeaderNames.CONTENT_TYPE, "binary/octet-stream");
    attributes.getHeadersMap().forEach(reply::with);
    for (Query.Parameter parameter : query.parameters()) {
      if (parameter.name().startsWith("response-") && !parameter.value().isEmpty()) {
        String name = parameter.name().substring("response-".length());
        if (STANDARD.contains(name)) {
          reply.with(name, Texts.headerValue(parameter.value()));
        }
      }
    }
    // A browser's PDF viewer does not start in a sandbox, and gives a document no cookies.
    if (!"application/pdf".equals(reply.headers().get(HttpHeaderNames.CONTENT_TYPE))) {
      reply.with(HttpHeaderNames.CONTENT_SECURITY_POLICY, SANDBOX);
    }
  }

  /** Says when a lifecycle rule will end a current version. */
  static void addExpiry(Reply reply, BucketSettings bucket, ObjectEntry object) {
    LifecycleRules.ofCurrent(bucket.getLifecycle(), object)
        .ifPresent(expiry ->
            reply.with(
                "x-amz-expiration",
                "expiry-date=\"%s\", rule-id=\"%s\""
                    .formatted(
                        HttpDates.format(expiry.epochSeconds()),
                        UriCodec.encodePath(expiry.ruleId()))));
  }

  private static @Nullable String withoutFraming(String contentEncoding) {
    List<String> codings = Texts.split(contentEncoding, ',');
    if (!codings.removeIf("aws-chunked"::equalsIgnoreCase)) {
      return contentEncoding;
    }
    return codings.isEmpty() ? null : String.join(", ", codings);
  }

  private static void checkSize(Map<String, String> stored) throws S3Exception {
    int metadataBytes = 0;
    int totalBytes = 0;
    for (Map.Entry<String, String> header : stored.entrySet()) {
      int bytes = header.getKey().length() + header.getValue().length();
      totalBytes += bytes;
      if (header.getKey().startsWith(METADATA_PREFIX)) {
        metadataBytes += bytes - METADATA_PREFIX.length();
      }
    }
    if (metadataBytes > LARGEST_METADATA_BYTES || totalBytes > LARGEST_TOTAL_BYTES) {
      throw S3Error.METADATA_TOO_LARGE.because(
          "User metadata can be at most 2 KiB, and all stored headers 8 KiB.");
    }
  }
}
