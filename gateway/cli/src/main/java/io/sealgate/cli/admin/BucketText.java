package io.sealgate.cli.admin;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A bucket's settings, for a person. */
final class BucketText {
  static final Column PUBLIC =
      new Column(
          "Public",
          "publicThrough",
          causes ->
              causes.isEmpty()
                  ? "no"
                  : "YES, by its " + joined(causes, " and its ", JsonNode::asString));

  private static final List<Column> SETTINGS =
      List.of(
          Column.text("Bucket", "volume"),
          PUBLIC,
          Column.text("Versioning", "versioning"),
          new Column("Object lock", "objectLock", BucketText::lock),
          new Column("ACL", "acl", acl -> joined(acl, ", ", BucketText::aclEntry)),
          Column.text("Ownership", "ownership"),
          new Column("Public access block", "publicAccessBlock", BucketText::switchesOn),
          new Column("Default encryption", "encryption", BucketText::encryption),
          new Column(
              "Tags",
              "tags",
              tags ->
                  joined(
                      tags,
                      ", ",
                      tag -> tag.path("key").asString() + "=" + tag.path("value").asString())));

  private BucketText() {}

  static List<String> lines(JsonNode bucket) {
    List<String> lines = new ArrayList<>(Column.details(SETTINGS, bucket));
    addBlock(
        lines,
        "Lifecycle rules:",
        bucket.path("lifecycle").valueStream().map(JsonNode::toString).toList());
    addBlock(
        lines, "CORS rules:", bucket.path("cors").valueStream().map(JsonNode::toString).toList());
    addBlock(lines, "Policy:", policyLines(bucket.path("policy")));
    return lines;
  }

  /** A tab would be printed as an escape, which is not JSON outside a string. */
  static List<String> policyLines(JsonNode policy) {
    return policy.asString("").replace("\t", "  ").lines().toList();
  }

  private static void addBlock(List<String> lines, String heading, List<String> block) {
    if (!block.isEmpty()) {
      lines.add(heading);
      block.forEach(line -> lines.add("  " + line));
    }
  }

  private static String lock(JsonNode lock) {
    if (!lock.has("mode")) {
      return "on, with no default retention";
    }
    String unit = lock.has("days") ? "day" : "year";
    int count = lock.path(unit + "s").asInt();
    return "on, by default %s for %s %s%s"
        .formatted(lock.path("mode").asString(), count, unit, count == 1 ? "" : "s");
  }

  private static String aclEntry(JsonNode entry) {
    return entry.path("permission").asString()
        + " for "
        + entry.path("grantee").asString()
        + (entry.has("user") ? " " + entry.path("user").asString() : "");
  }

  private static String switchesOn(JsonNode block) {
    List<String> on =
        block.propertyNames().stream().filter(name -> block.path(name).asBoolean()).toList();
    return on.isEmpty() ? "-" : String.join(", ", on);
  }

  private static String encryption(JsonNode encryption) {
    return (encryption.has("kmsKeyId")
            ? "aws:kms " + encryption.path("kmsKeyId").asString()
            : "AES256")
        + (encryption.path("bucketKey").asBoolean(false) ? ", with a bucket key" : "");
  }

  private static String joined(
      JsonNode items, String separator, Function<JsonNode, String> format) {
    return items.isEmpty()
        ? "-"
        : items.valueStream().map(format).collect(Collectors.joining(separator));
  }
}
