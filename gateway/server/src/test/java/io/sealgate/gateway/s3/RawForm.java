package io.sealgate.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A browser's upload, with a policy that names each field that was there when it was signed. */
final class RawForm {
  static final String BOUNDARY = "----form-7d";

  private final String bucket;
  private final Map<String, String> fields = new LinkedHashMap<>();
  private final List<String> conditions = new ArrayList<>();
  private byte[] file = "content".getBytes(UTF_8);
  private String expiration = "2999-01-01T00:00:00Z";

  RawForm(String bucket, String key) {
    this.bucket = bucket;
    fields.put("key", key);
  }

  /** A null value removes the field. */
  RawForm field(String name, String value) {
    fields.compute(name, (key, old) -> value);
    return this;
  }

  /** Takes the place of the exact condition on a field that it names. */
  RawForm condition(String json) {
    conditions.add(json.replace('\'', '"'));
    return this;
  }

  RawForm file(byte[] content) {
    file = content;
    return this;
  }

  RawForm expiring(String time) {
    expiration = time;
    return this;
  }

  /** With Version 2. */
  RawForm signedBy(String user) {
    String policy = policy();
    byte[] signature =
        Hashing.hmacSha1(MemoryCatalog.SECRET.getBytes(UTF_8)).hashString(policy, UTF_8).asBytes();
    return field("AWSAccessKeyId", user)
        .field("Policy", policy)
        .field("signature", ServerFixture.base64(signature));
  }

  RawForm signedWithV4By(String user) {
    String scope = "20260102/us-east-1/s3/aws4_request";
    String policy =
        field("x-amz-algorithm", "AWS4-HMAC-SHA256")
            .field("x-amz-credential", user + "/" + scope)
            .field("x-amz-date", "20260102T030405Z")
            .policy();
    byte[] key = ("AWS4" + MemoryCatalog.SECRET).getBytes(UTF_8);
    for (String step : scope.split("/", -1)) {
      key = Hashing.hmacSha256(key).hashString(step, UTF_8).asBytes();
    }
    return field("policy", policy)
        .field("X-Amz-Signature", Hashing.hmacSha256(key).hashString(policy, UTF_8).toString());
  }

  byte[] body() {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    String head = "--" + BOUNDARY + "\r\nContent-Disposition: form-data; name=\"%s\"%s\r\n\r\n";
    fields.forEach((name, value) ->
        body.writeBytes((head.formatted(name, "") + value + "\r\n").getBytes(UTF_8)));
    body.writeBytes(
        head.formatted("file", "; filename=\"C:\\photos\\été 1.jpg\"\r\nContent-Type: image/jpeg")
            .getBytes(UTF_8));
    body.writeBytes(file);
    body.writeBytes(
        ("\r\n" + head.formatted("submit", "") + "Upload\r\n--" + BOUNDARY + "--\r\n")
            .getBytes(UTF_8));
    return body.toByteArray();
  }

  /** Its own signature counts for nothing. */
  RawRequest request() {
    return new RawRequest("POST /" + bucket)
        .header("Content-Type", "multipart/form-data; boundary=" + BOUNDARY)
        .body(body());
  }

  private String policy() {
    List<String> all = new ArrayList<>(conditions);
    all.add("{\"bucket\": \"" + bucket + "\"}");
    fields.forEach((name, value) -> {
      if (conditions.stream().noneMatch(condition -> condition.contains("$" + name))) {
        all.add("{\"%s\": \"%s\"}".formatted(name, value));
      }
    });
    return ServerFixture.base64(
        "{\"expiration\": \"%s\", \"conditions\": %s}".formatted(expiration, all).getBytes(UTF_8));
  }
}
