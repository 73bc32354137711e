package io.sealgate.gateway.s3.auth;

import io.sealgate.gateway.http.HttpDates;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a request says about its Version 4 signature. None of it is verified yet.
 *
 * @param scope {@code date/region/s3/aws4_request}
 * @param timestamp as it was signed: {@code 20260102T030405Z}
 * @param validity how long a presigned URL lasts; null for a signature in a header
 */
record Claim(
    String accessKeyId,
    String scope,
    String timestamp,
    Instant time,
    List<String> signedHeaders,
    String signature,
    @Nullable Duration validity) {
  static final String ALGORITHM = "AWS4-HMAC-SHA256";

  private static final Duration LONGEST_VALIDITY = Duration.ofDays(7);
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  static boolean isIn(S3Request request) {
    Query query = request.query();
    return request.given("authorization") != null
        || query.has("X-Amz-Algorithm")
        || query.has("X-Amz-Credential")
        || query.has("X-Amz-Signature");
  }

  static Claim of(S3Request request) throws S3Exception {
    String authorization = request.given("authorization");
    if (authorization != null && request.query().has("X-Amz-Algorithm")) {
      throw S3Error.INVALID_ARGUMENT.because("Sign in the header or in the query, not in both.");
    }
    return authorization == null ? ofQuery(request.query()) : ofHeader(request, authorization);
  }

  /** A form's policy has the expiry, and stands in for the headers. */
  static Claim ofForm(Map<String, String> fields) throws S3Exception {
    if (!ALGORITHM.equals(fields.get("x-amz-algorithm"))) {
      throw otherAlgorithm();
    }
    return checked(
        fields.getOrDefault("x-amz-credential", ""),
        fields.getOrDefault("x-amz-date", ""),
        "host",
        fields.getOrDefault("x-amz-signature", ""),
        Duration.ZERO);
  }

  private static Claim ofHeader(S3Request request, String authorization) throws S3Exception {
    if (!authorization.startsWith(ALGORITHM + ' ')) {
      throw otherAlgorithm();
    }
    List<String> fields = Texts.split(authorization.substring(ALGORITHM.length()), ',');
    String timestamp = request.header("x-amz-date");
    if (timestamp == null) {
      Instant date = HttpDates.parse(request.header("date"));
      timestamp = date == null ? "" : TIMESTAMP.format(date);
    }
    return checked(
        field(fields, "Credential="),
        timestamp,
        field(fields, "SignedHeaders="),
        field(fields, "Signature="),
        null);
  }

  private static Claim ofQuery(Query query) throws S3Exception {
    if (!query.text("X-Amz-Algorithm").equals(ALGORITHM)) {
      throw otherAlgorithm();
    }
    long seconds = Texts.count(query.text("X-Amz-Expires"));
    if (seconds < 0 || seconds > LONGEST_VALIDITY.toSeconds()) {
      throw S3Error.AUTHORIZATION_QUERY_PARAMETERS_ERROR.because(
          "X-Amz-Expires must be a number of seconds, at most 604800.");
    }
    return checked(
        query.text("X-Amz-Credential"),
        query.text("X-Amz-Date"),
        query.text("X-Amz-SignedHeaders"),
        query.text("X-Amz-Signature"),
        Duration.ofSeconds(seconds));
  }

  private static Claim checked(
      String credential,
      String timestamp,
      String signedHeaders,
      String signature,
      @Nullable Duration validity)
      throws S3Exception {
    S3Error malformed =
        validity == null
            ? S3Error.AUTHORIZATION_HEADER_MALFORMED
            : S3Error.AUTHORIZATION_QUERY_PARAMETERS_ERROR;
    int slash = credential.indexOf('/');
    List<String> headers = Texts.split(signedHeaders, ';');
    if (slash < 0 || signature.isEmpty() || !headers.contains("host")) {
      throw malformed.because(
          "A signature needs a Credential, a Signature, and SignedHeaders that include host.");
    }
    Instant time = parseTimestamp(timestamp);
    if (time == null) {
      throw (validity == null ? S3Error.ACCESS_DENIED : malformed)
          .because("A signature needs an X-Amz-Date such as 20260102T030405Z.");
    }
    String scope = credential.substring(slash + 1);
    // The region may be any text, even none.
    int regionEnd = scope.indexOf('/', 9);
    if (!scope.regionMatches(0, timestamp, 0, 8)
        || scope.indexOf('/') != 8
        || regionEnd < 0
        || regionEnd > 128
        || !scope.substring(regionEnd).equals("/s3/aws4_request")) {
      throw malformed.because(
          "The credential must be KEY/DATE/REGION/s3/aws4_request, with the request's date.");
    }
    return new Claim(
        credential.substring(0, slash), scope, timestamp, time, headers, signature, validity);
  }

  private static String field(List<String> fields, String prefix) {
    for (String field : fields) {
      if (field.startsWith(prefix)) {
        return field.substring(prefix.length());
      }
    }
    return "";
  }

  private static @Nullable Instant parseTimestamp(String text) {
    if (text.length() != 16 || text.charAt(8) != 'T' || text.charAt(15) != 'Z') {
      return null;
    }
    int date = (int) Texts.count(text.substring(0, 8));
    int time = (int) Texts.count(text.substring(9, 15));
    try {
      return LocalDateTime.of(
              date / 10_000,
              date / 100 % 100,
              date % 100,
              time / 10_000,
              time / 100 % 100,
              time % 100)
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static S3Exception otherAlgorithm() {
    return S3Error.INVALID_REQUEST.because(
        "A signature must be of Version 4, with AWS4-HMAC-SHA256, or of Version 2.");
  }
}
