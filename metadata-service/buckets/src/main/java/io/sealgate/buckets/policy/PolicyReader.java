package io.sealgate.buckets.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Turns a policy's JSON into statements. */
final class PolicyReader {
  private static final int LARGEST_BYTES = 20 << 10;
  private static final String WITH_VARIABLES = "2012-10-17";
  private static final String WITHOUT_VARIABLES = "2008-10-17";
  private static final String S3_ARN = "arn:aws:s3:::";

  /** There are no accounts, so an account's root is the user of that name. */
  private static final Pattern USER =
      Pattern.compile("arn:aws:iam::[^:]*:user/([^*?/]+)|arn:aws:iam::([^:*?]+):root|([^:*?]+)");

  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private final String bucket;
  private final boolean variables;

  private PolicyReader(String bucket, boolean variables) {
    this.bucket = bucket;
    this.variables = variables;
  }

  static List<Statement> statements(String text, String bucket) {
    byte[] bytes = text.getBytes(UTF_8);
    require(bytes.length <= LARGEST_BYTES, "A policy can be at most 20 KiB.");
    JsonNode policy;
    try {
      policy = JSON.readTree(bytes);
    } catch (JacksonException e) {
      throw new PolicyException("The policy is not valid JSON, or has a name twice.");
    }
    requireOnly(policy, "A policy", "Version", "Id", "Statement");
    String version =
        policy.has("Version") ? text(policy.path("Version"), "Version") : WITHOUT_VARIABLES;
    require(
        version.equals(WITH_VARIABLES) || version.equals(WITHOUT_VARIABLES),
        "The Version must be 2012-10-17 or 2008-10-17.");
    PolicyReader reader = new PolicyReader(bucket, version.equals(WITH_VARIABLES));
    return oneOrMore(policy.path("Statement"), "Statement").stream()
        .map(reader::statement)
        .toList();
  }

  private Statement statement(JsonNode node) {
    requireOnly(
        node,
        "A statement",
        "Sid",
        "Effect",
        "Principal",
        "NotPrincipal",
        "Action",
        "NotAction",
        "Resource",
        "NotResource",
        "Condition");
    String effect = text(node.path("Effect"), "Effect");
    require(effect.equals("Allow") || effect.equals("Deny"), "An Effect is Allow or Deny.");
    require(
        effect.equals("Deny") || !node.has("NotPrincipal"),
        "NotPrincipal can be used only with Deny.");
    Set<Action> actions = actions(texts(either(node, "Action"), "Action"), node.has("NotAction"));
    List<String> resources = texts(either(node, "Resource"), "Resource");
    require(
        node.has("NotResource")
            || resources.stream()
                .anyMatch(arn -> actions.stream().anyMatch(action -> fits(action, arn))),
        "No action of a statement applies to its resources: an object's needs BUCKET/*, and a bucket's BUCKET.");
    return new Statement(
        effect.equals("Allow"),
        principals(either(node, "Principal"), node.has("NotPrincipal")),
        actions,
        new Statement.Resources(
            resources.stream().map(this::resource).toList(), node.has("NotResource")),
        conditions(node.path("Condition")));
  }

  private static Statement.Principals principals(JsonNode node, boolean inverted) {
    List<String> given = new ArrayList<>();
    if (node.isString() && node.asString().equals("*")) {
      given.add("*");
    } else {
      requireOnly(node, "A Principal", "AWS", "CanonicalUser");
      require(!node.isEmpty(), "A Principal must name someone.");
      node.forEach(each -> given.addAll(texts(each, "Principal")));
    }
    Set<String> names = new HashSet<>();
    for (String principal : given) {
      Matcher user = USER.matcher(principal);
      if (user.matches()) {
        names.add(requireNonNullElse(user.group(1), requireNonNullElse(user.group(2), principal)));
      } else {
        require(
            principal.equals("*"),
            "The principal " + principal + " is not *, a user's name or arn:aws:iam:::user/NAME.");
      }
    }
    return new Statement.Principals(given.contains("*"), names, inverted);
  }

  private static Set<Action> actions(List<String> patterns, boolean inverted) {
    EnumSet<Action> actions = EnumSet.noneOf(Action.class);
    for (String pattern : patterns) {
      Template template =
          new Template(Ascii.toLowerCase(pattern), /* wildcards= */ true, /* variables= */ false);
      List<Action> named =
          Arrays.stream(Action.values())
              .filter(action -> template.matches(action.lowerCaseName()))
              .toList();
      require(!named.isEmpty(), "The action " + pattern + " is not supported.");
      actions.addAll(named);
    }
    return inverted ? EnumSet.complementOf(actions) : actions;
  }

  private static boolean fits(Action action, String arn) {
    return action.concernsObject() ? arn.contains("/") || arn.contains("*") : !arn.contains("/");
  }

  private Template resource(String arn) {
    require(
        arn.equals("*") || arn.startsWith(S3_ARN),
        "The resource " + arn + " does not start with " + S3_ARN + ".");
    String path = arn.equals("*") ? arn : arn.substring(S3_ARN.length());
    int slash = path.indexOf('/');
    Template bucketPart =
        new Template(
            slash < 0 ? path : path.substring(0, slash),
            /* wildcards= */ true,
            /* variables= */ false);
    require(
        bucketPart.matches(bucket),
        "The resource " + arn + " is not in the bucket " + bucket + ".");
    return new Template(path, /* wildcards= */ true, variables);
  }

  private List<Condition> conditions(JsonNode node) {
    require(node.isMissingNode() || node.isObject(), "A Condition must be an object.");
    List<Condition> conditions = new ArrayList<>();
    for (Map.Entry<String, JsonNode> operator : node.properties()) {
      require(
          operator.getValue().isObject() && !operator.getValue().isEmpty(),
          operator.getKey() + " must hold keys and values.");
      for (Map.Entry<String, JsonNode> key : operator.getValue().properties()) {
        conditions.add(
            Condition.of(
                operator.getKey(), key.getKey(), texts(key.getValue(), key.getKey()), variables));
      }
    }
    return conditions;
  }

  private static JsonNode either(JsonNode statement, String name) {
    require(
        statement.has(name) != statement.has("Not" + name),
        "A statement has either %1$s or Not%1$s.".formatted(name));
    return statement.path(statement.has(name) ? name : "Not" + name);
  }

  private static List<JsonNode> oneOrMore(JsonNode node, String name) {
    List<JsonNode> all = node.isArray() ? node.valueStream().toList() : List.of(node);
    require(!node.isMissingNode() && !all.isEmpty(), name + " is missing or empty.");
    return all;
  }

  private static List<String> texts(JsonNode node, String name) {
    return oneOrMore(node, name).stream().map(each -> text(each, name)).toList();
  }

  private static String text(JsonNode node, String name) {
    require(
        node.isString() || node.isNumber() || node.isBoolean(), name + " must be given as text.");
    return node.asString();
  }

  private static void requireOnly(JsonNode node, String what, String... names) {
    require(node.isObject(), what + " must be a JSON object.");
    for (String name : node.propertyNames()) {
      require(List.of(names).contains(name), what + " cannot have " + name + ".");
    }
  }

  private static void require(boolean valid, String sentence) {
    if (!valid) {
      throw new PolicyException(sentence);
    }
  }
}
