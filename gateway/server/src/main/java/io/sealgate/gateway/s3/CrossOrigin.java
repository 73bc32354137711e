package io.sealgate.gateway.s3;

import static java.util.Objects.requireNonNullElse;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.sealgate.buckets.CorsRules;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.Cors;
import io.sealgate.contract.CorsRule;
import io.sealgate.gateway.http.Reply;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.store.Catalog;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** CORS: tells browsers which other sites' pages may use a bucket. It gives nobody a right. */
final class CrossOrigin {
  private static final String METHOD = "access-control-request-method";
  private static final String VARY =
      "Origin, Access-Control-Request-Headers, Access-Control-Request-Method";

  private CrossOrigin() {}

  static Reply preflight(Call call) throws S3Exception {
    String origin = call.request().given("origin");
    String method = call.request().given(METHOD);
    if (origin == null || method == null) {
      throw S3Error.BAD_REQUEST.because(
          "A preflight request needs Origin and Access-Control-Request-Method.");
    }
    List<String> headers =
        Texts.split(
            requireNonNullElse(call.header("access-control-request-headers"), "")
                .toLowerCase(Locale.ROOT),
            ',');
    CorsRule rule =
        CorsRules.find(call.settings().getCors(), origin, method, headers)
            .orElseThrow(() ->
                S3Error.ACCESS_FORBIDDEN.because(
                    "No CORS rule of the bucket admits this request."));
    Reply reply = Reply.empty(HttpResponseStatus.OK);
    headersOf(rule, origin).forEach(reply::with);
    return headers.isEmpty()
        ? reply
        : reply.with("Access-Control-Allow-Headers", String.join(", ", headers));
  }

  /** For whatever the reply will be: a page must be able to read an error too. */
  static Map<String, String> headersFor(S3Request request, Catalog catalog) throws IOException {
    String origin = request.given("origin");
    if (origin == null) {
      return Map.of();
    }
    Cors cors =
        Resource.find(catalog, Resource.address(request.bucket(), "", null).build())
            .settings()
            .getCors();
    return CorsRules.find(
            cors,
            origin,
            requireNonNullElse(request.given(METHOD), request.method().name()),
            List.of())
        .map(rule -> headersOf(rule, origin))
        .orElse(Map.of());
  }

  /** Or a cache would give a reply without CORS headers to a page that needs them. */
  static Reply varying(Reply reply, BucketSettings settings) {
    return settings.hasCors() ? reply.with("Vary", VARY) : reply;
  }

  private static Map<String, String> headersOf(CorsRule rule, String origin) {
    Map<String, String> headers = new HashMap<>();
    boolean anyOrigin = rule.getAllowedOriginsList().contains("*");
    headers.put("Access-Control-Allow-Origin", anyOrigin ? "*" : origin);
    headers.put("Access-Control-Allow-Methods", String.join(", ", rule.getAllowedMethodsList()));
    headers.put("Vary", VARY);
    if (!anyOrigin) {
      headers.put("Access-Control-Allow-Credentials", "true");
    }
    if (rule.getExposedHeadersCount() > 0) {
      headers.put("Access-Control-Expose-Headers", String.join(", ", rule.getExposedHeadersList()));
    }
    if (rule.hasMaxAgeSeconds()) {
      headers.put("Access-Control-Max-Age", Integer.toString(rule.getMaxAgeSeconds()));
    }
    return headers;
  }
}
