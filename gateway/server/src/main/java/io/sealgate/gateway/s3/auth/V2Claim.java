package io.sealgate.gateway.s3.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import io.sealgate.gateway.http.HttpDates;
import io.sealgate.gateway.s3.auth.Authenticated.Signing;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a request says about its Version 2 signature. None of it is verified yet.
 *
 * @param date the line of the signed text that holds the date or the expiry
 */
record V2Claim(String accessKeyId, String signature, String date, Signing signing) {
  static final String VERSION = "AWS";

  /** Those that every client signs. */
  private static final Set<String> CLASSIC_SUBRESOURCES =
      Set.of(
          "acl",
          "cors",
          "delete",
          "lifecycle",
          "location",
          "logging",
          "notification",
          "partNumber",
          "policy",
          "requestPayment",
          "restore",
          "tagging",
          "torrent",
          "uploadId",
          "uploads",
          "versionId",
          "versioning",
          "versions",
          "website");

  /** Version 2 is older than these, and clients differ on them. */
  private static final Set<String> LATER_SUBRESOURCES =
      Set.of(
          "attributes",
          "encryption",
          "legal-hold",
          "object-lock",
          "ownershipControls",
          "policyStatus",
          "publicAccessBlock",
          "retention",
          "sealgate-salvage");

  static boolean isIn(S3Request request) {
    return requireNonNullElse(request.header("authorization"), "").startsWith(VERSION + ' ')
        || request.query().has("AWSAccessKeyId");
  }

  /** Refuses one that is out of date. */
  static V2Claim of(S3Request request, Instant now) throws S3Exception {
    String authorization = request.header("authorization");
    if (request.query().has("X-Amz-Algorithm")
        || (authorization != null && request.query().has("AWSAccessKeyId"))) {
      throw S3Error.INVALID_ARGUMENT.because("Sign in the header or in the query, not in both.");
    }
    for (Query.Parameter parameter : request.query().parameters()) {
      // Values are signed unescaped, so one could swallow the parameter after it.
      if (isSigned(parameter.name(), LATER_SUBRESOURCES)
          && Splitter.on('&')
              .splitToStream(parameter.value())
              .skip(1)
              .anyMatch(rest -> isSigned(rest.split("=", 2)[0], LATER_SUBRESOURCES))) {
        throw S3Error.INVALID_ARGUMENT.because(
            "Under Signature Version 2, no value can hold another parameter.");
      }
    }
    return authorization == null
        ? ofQuery(request.query(), now)
        : ofHeader(request, authorization, now);
  }

  private static V2Claim ofQuery(Query query, Instant now) throws S3Exception {
    long expires = Texts.count(query.text("Expires"));
    if (expires < 0 || !query.has("Signature")) {
      throw S3Error.ACCESS_DENIED.because(
          "A presigned URL needs AWSAccessKeyId, Expires and Signature.");
    }
    if (now.getEpochSecond() > expires) {
      throw S3Error.ACCESS_DENIED.because("Request has expired.");
    }
    // Some signers leave a plus in the base64 as it is, and it has been read as a space.
    return new V2Claim(
        query.text("AWSAccessKeyId"),
        query.text("Signature").replace(' ', '+'),
        query.text("Expires"),
        new Signing(VERSION, Signing.IN_QUERY, null));
  }

  private static V2Claim ofHeader(S3Request request, String authorization, Instant now)
      throws S3Exception {
    int colon = authorization.lastIndexOf(':');
    if (colon < 0) {
      throw S3Error.INVALID_ARGUMENT.because("The Authorization header must be AWS KEY:SIGNATURE.");
    }
    String amzDate = request.header("x-amz-date");
    String date = amzDate == null ? requireNonNullElse(request.header("date"), "") : "";
    Instant time = HttpDates.parse(requireNonNullElse(amzDate, date).replace("+0000", "GMT"));
    if (time == null) {
      throw S3Error.ACCESS_DENIED.because("A signature needs a Date or an x-amz-date.");
    }
    Duration age = Duration.between(time, now);
    Authenticator.checkSkew(age);
    return new V2Claim(
        authorization.substring(VERSION.length(), colon).trim(),
        authorization.substring(colon + 1),
        date,
        new Signing(VERSION, Signing.IN_HEADER, age));
  }

  /** Takes the same time wherever the signatures differ. */
  static boolean signs(String secret, byte[] text, String signature) {
    byte[] expected = Hashing.hmacSha1(secret.getBytes(UTF_8)).hashBytes(text).asBytes();
    return MessageDigest.isEqual(Base64.getEncoder().encode(expected), signature.getBytes(UTF_8));
  }

  boolean isSignedWith(String secret, S3Request request) throws S3Exception {
    String head =
        String.join(
            "\n",
            request.method().name(),
            standard(request, "content-md5"),
            standard(request, "content-type"),
            date,
            amzHeaders(request));
    Set<String> queries = new HashSet<>(List.of(subresources(request.query(), LATER_SUBRESOURCES)));
    // Whoever is handed a URL must not be able to turn it into another operation.
    if (!isPresigned()) {
      queries.add(subresources(request.query(), Set.of()));
    }
    for (String path : paths(request)) {
      for (String query : queries) {
        // Each character is a byte as it was received.
        if (signs(secret, (head + path + query).getBytes(ISO_8859_1), signature)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isPresigned() {
    return signing.place().equals(Signing.IN_QUERY);
  }

  private static String standard(S3Request request, String name) {
    return requireNonNullElse(request.header(name), "");
  }

  /** Parameters that will be taken for headers are signed as headers. */
  private static String amzHeaders(S3Request request) throws S3Exception {
    SortedMap<String, String> sorted = new TreeMap<>();
    for (String name : request.headers().names()) {
      sorted.put(name.toLowerCase(Locale.ROOT), standard(request, name));
    }
    for (Query.Parameter parameter : request.query().parameters()) {
      String name = parameter.name().toLowerCase(Locale.ROOT);
      if (name.startsWith("x-amz-")) {
        sorted.putIfAbsent(Texts.headerName(name), Texts.headerValue(parameter.value()));
      }
    }
    StringBuilder text = new StringBuilder();
    sorted
        .subMap("x-amz-", "x-amz.")
        .forEach((name, value) -> text.append(name + ':' + value + '\n'));
    return text.toString();
  }

  private static List<String> paths(S3Request request) {
    if (request.key().isEmpty() && !request.bucket().isEmpty()) {
      return List.of('/' + request.bucket(), '/' + request.bucket() + '/');
    }
    return List.of(
        request.isHosted() ? '/' + request.bucket() + request.rawPath() : request.rawPath());
  }

  private static boolean isSigned(String name, Set<String> more) {
    return CLASSIC_SUBRESOURCES.contains(name)
        || more.contains(name)
        || name.startsWith("response-");
  }

  private static String subresources(Query query, Set<String> more) {
    String text =
        query.parameters().stream()
            .filter(each -> isSigned(each.name(), more))
            .sorted(Comparator.comparing(Query.Parameter::name))
            .map(each -> each.value().isEmpty() ? each.name() : each.name() + '=' + each.value())
            .collect(Collectors.joining("&"));
    return text.isEmpty() ? "" : '?' + new String(text.getBytes(UTF_8), ISO_8859_1);
  }
}
