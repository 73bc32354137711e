package io.sealgate.gateway.s3.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.gateway.s3.wire.IsoTimes;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.Texts;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Holds a form to the policy that was signed for it. */
public final class FormPolicy {
  /** How long the file may be. */
  public record Limits(long leastBytes, long mostBytes) {}

  /** The fields that no condition need name. */
  private static final Set<String> EXEMPT =
      Set.of("policy", "signature", "awsaccesskeyid", "x-amz-signature");

  private final Map<String, String> fields;
  private final Set<String> covered = new HashSet<>(EXEMPT);
  private Limits limits = new Limits(0, Long.MAX_VALUE);

  private FormPolicy(Map<String, String> fields) {
    this.fields = fields;
  }

  /** Call it once the signature has matched. An anonymous form has no policy. */
  public static Limits check(Map<String, String> given, String bucket, Instant now)
      throws S3Exception {
    Map<String, String> fields = new HashMap<>(given);
    fields.put("bucket", bucket);
    FormPolicy policy = new FormPolicy(fields);
    String encoded = fields.get("policy");
    if (encoded != null) {
      policy.checkAll(parse(encoded), now);
    }
    return policy.limits;
  }

  private static JsonNode parse(String encoded) throws S3Exception {
    try {
      // S3's policies have an escape for the dollar sign, which JSON lacks.
      String text =
          new String(Base64.getMimeDecoder().decode(encoded), UTF_8)
              .replaceAll("(\\\\\\\\)|\\\\(\\$)", "$1$2");
      return JsonMapper.shared().readTree(text);
    } catch (IllegalArgumentException | JacksonException e) {
      throw invalid("The policy is not JSON in base64.");
    }
  }

  private void checkAll(JsonNode policy, Instant now) throws S3Exception {
    Instant expiration = IsoTimes.parse(policy.path("expiration").asString(""));
    if (expiration == null || !policy.path("conditions").isArray()) {
      throw invalid("A policy needs an expiration in ISO 8601, and a list of conditions.");
    }
    if (now.isAfter(expiration)) {
      throw S3Error.ACCESS_DENIED.because("The form's policy has expired.");
    }
    for (JsonNode condition : policy.path("conditions")) {
      checkOne(condition);
    }
    for (String name : fields.keySet()) {
      if (!covered.contains(name) && !name.startsWith("x-ignore-")) {
        throw S3Error.ACCESS_DENIED.because(
            "The form's policy has no condition on the field " + name + ".");
      }
    }
  }

  private void checkOne(JsonNode condition) throws S3Exception {
    if (condition.isObject() && !condition.isEmpty()) {
      for (Map.Entry<String, JsonNode> exact : condition.properties()) {
        require(exact.getKey(), text(exact.getValue())::equals);
      }
      return;
    }
    if (!condition.isArray() || condition.size() != 3) {
      throw invalid("A condition is an object, or a list of three.");
    }
    String first = text(condition.path(1));
    String second = text(condition.path(2));
    switch (text(condition.path(0)).toLowerCase(Locale.ROOT)) {
      case "eq" -> require(fieldIn(first), second::equals);
      // A browser goes by the last type in a list, so each must pass.
      case "starts-with" ->
          require(
              fieldIn(first),
              value ->
                  value.startsWith(second)
                      && (!first.equalsIgnoreCase("$content-type")
                          || Texts.split(value, ',').stream()
                              .allMatch(type -> type.startsWith(second))));
      case "content-length-range" -> narrow(Texts.count(first), Texts.count(second));
      default -> throw invalid("A condition must be eq, starts-with or content-length-range.");
    }
  }

  private void narrow(long leastBytes, long mostBytes) throws S3Exception {
    if (leastBytes < 0 || mostBytes < leastBytes) {
      throw invalid("content-length-range takes two lengths, the smaller first.");
    }
    limits =
        new Limits(
            Math.max(leastBytes, limits.leastBytes()), Math.min(mostBytes, limits.mostBytes()));
  }

  private void require(String field, Predicate<String> rule) throws S3Exception {
    String name = field.toLowerCase(Locale.ROOT);
    covered.add(name);
    if (!rule.test(fields.getOrDefault(name, ""))) {
      throw S3Error.ACCESS_DENIED.because(
          "The field " + name + " does not meet the form's policy.");
    }
  }

  private static String fieldIn(String variable) throws S3Exception {
    if (!variable.startsWith("$")) {
      throw invalid("A condition names its field as in $key.");
    }
    return variable.substring(1);
  }

  private static String text(JsonNode node) throws S3Exception {
    if (!node.isValueNode() || node.isNull()) {
      throw invalid("A condition's values must be text or numbers.");
    }
    return node.asString();
  }

  private static S3Exception invalid(String sentence) {
    return S3Error.INVALID_POLICY_DOCUMENT.because(sentence);
  }
}
