package io.sealgate.gateway.s3.wire;

import static java.util.Objects.requireNonNullElse;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a request addresses, in path or virtual-host style.
 *
 * @param rawPath the path as sent
 * @param path the path, decoded once and never normalised
 * @param bucket empty for a request to the service
 * @param key empty for a request to the service or a bucket
 */
public record S3Request(
    HttpMethod method,
    String rawPath,
    String path,
    Query query,
    HttpHeaders headers,
    String bucket,
    String key) {

  /**
   * Parses a request's head.
   *
   * @param domains in lower case, longest first; a host under one of them names a bucket
   */
  public static S3Request parse(
      HttpMethod method, String target, HttpHeaders headers, List<String> domains)
      throws S3Exception {
    if (!target.startsWith("/")) {
      throw S3Error.INVALID_URI.because("The request's path must start with a slash.");
    }
    int mark = target.indexOf('?');
    String rawPath = mark < 0 ? target : target.substring(0, mark);
    Query query = Query.parse(mark < 0 ? "" : target.substring(mark + 1));
    String path = UriCodec.decodePath(rawPath);
    String bucket = hostedBucket(headers.get(HttpHeaderNames.HOST, ""), domains);
    String key = path.substring(1);
    if (bucket.isEmpty()) {
      int slash = key.indexOf('/');
      if (slash == 0) {
        throw S3Error.INVALID_URI.because("The request's path names no bucket.");
      }
      bucket = slash < 0 ? key : key.substring(0, slash);
      key = slash < 0 ? "" : key.substring(slash + 1);
    }
    if (!key.isEmpty()) {
      Names.checkKey(key);
    }
    return new S3Request(method, rawPath, path, query, headers, bucket, key);
  }

  /** A header that is sent more than once has its values joined, as for its signature. */
  public @Nullable String header(String name) {
    return headers.contains(name) ? String.join(",", headers.getAll(name)) : null;
  }

  /** As {@link #header}, but null for an empty one too. */
  public @Nullable String given(String name) {
    String value = header(name);
    return value == null || value.isEmpty() ? null : value;
  }

  /** Whether a header says true. */
  public boolean flag(String name) throws S3Exception {
    String value = requireNonNullElse(given(name), "false");
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw S3Error.INVALID_ARGUMENT.because(name + " must be true or false.");
    }
    return value.equalsIgnoreCase("true");
  }

  /** Whether the bucket is named in the host, and not in the path. */
  public boolean isHosted() {
    return !bucket.isEmpty() && path.length() == key.length() + 1;
  }

  private static String hostedBucket(String hostAndPort, List<String> domains) {
    int colon = hostAndPort.lastIndexOf(':');
    String host =
        (colon < 0 ? hostAndPort : hostAndPort.substring(0, colon)).toLowerCase(Locale.ROOT);
    for (String domain : domains) {
      if (host.equals(domain)) {
        return "";
      }
      int dot = host.length() - domain.length() - 1;
      if (dot > 0 && host.charAt(dot) == '.' && host.endsWith(domain)) {
        return host.substring(0, dot);
      }
    }
    return "";
  }
}
