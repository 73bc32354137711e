package io.sealgate.gateway.s3.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import io.sealgate.gateway.s3.checksum.Hasher;
import io.sealgate.gateway.s3.wire.Query;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import io.sealgate.gateway.s3.wire.UriCodec;
import java.util.Map;
import java.util.TreeMap;

/** The spelling of a request that its signature covers. */
final class CanonicalRequest {
  private CanonicalRequest() {}

  static String sha256Hex(S3Request request, String path, Claim claim, String payloadHash) {
    StringBuilder text = new StringBuilder(512);
    text.append(request.method().name()).append('\n').append(path).append('\n');
    appendQuery(text, request.query());
    text.append('\n');
    for (String name : claim.signedHeaders()) {
      text.append(name).append(':');
      appendCollapsed(text, requireNonNullElse(request.header(name), ""));
      text.append('\n');
    }
    text.append('\n').append(String.join(";", claim.signedHeaders()));
    text.append('\n').append(payloadHash);
    // Each character is a byte as it was received.
    return Hasher.sha256().add(text.toString().getBytes(ISO_8859_1)).finishHex();
  }

  private static void appendQuery(StringBuilder text, Query query) {
    Map<String, String> sorted = new TreeMap<>();
    for (Query.Parameter parameter : query.parameters()) {
      if (!parameter.name().equals("X-Amz-Signature")) {
        sorted.put(UriCodec.encodeQuery(parameter.name()), UriCodec.encodeQuery(parameter.value()));
      }
    }
    String separator = "";
    for (Map.Entry<String, String> parameter : sorted.entrySet()) {
      text.append(separator).append(parameter.getKey()).append('=').append(parameter.getValue());
      separator = "&";
    }
  }

  private static void appendCollapsed(StringBuilder text, String value) {
    if (value.indexOf(' ') < 0 && value.indexOf('\t') < 0) {
      text.append(value);
      return;
    }
    text.append(String.join(" ", Texts.split(value.replace('\t', ' '), ' ')));
  }
}
