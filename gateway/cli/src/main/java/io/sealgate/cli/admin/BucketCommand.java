package io.sealgate.cli.admin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code sealgate bucket}. */
@Command(
    name = "bucket",
    description =
        "Show and change a bucket's S3 settings. Each change replaces one setting as a whole.")
public final class BucketCommand {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final String SETTING_HELP =
      "policy, lifecycle, cors, tags, acl, ownership, public-access-block or encryption.";
  private static final List<String> SWITCHES =
      List.of(
          "block-public-acls",
          "ignore-public-acls",
          "block-public-policy",
          "restrict-public-buckets");

  @Spec CommandSpec spec;

  @Command(
      name = "show",
      description = "Show all settings, or one as JSON that can be edited and set again.")
  void show(
      @Mixin VolumeName volume,
      @Parameters(index = "1", arity = "0..1", paramLabel = "SETTING", description = SETTING_HELP)
          @Nullable String setting) {
    JsonNode bucket = AdminClient.fromEnvironment().get(path(volume));
    if (setting == null) {
      Terminal.of(spec).result(bucket, () -> BucketText.lines(bucket));
      return;
    }
    JsonNode value = bucket.path(field(setting));
    if (value.isMissingNode()) {
      throw new CommandFailure("the bucket %s has no %s.".formatted(volume.text(), setting));
    }
    Terminal.of(spec)
        .result(
            value,
            () ->
                value.isString()
                    ? BucketText.policyLines(value)
                    : value.toPrettyString().lines().toList());
  }

  @Command(
      name = "versioning",
      description = "Keep old versions. It can be suspended, but never turned off again.")
  void versioning(
      @Mixin VolumeName volume,
      @Parameters(index = "1", paramLabel = "STATE", description = "enabled or suspended.")
          String state) {
    change(volume, "versioning", JSON.stringNode(state));
  }

  @Command(
      name = "object-lock",
      description = "Turn on object lock for good, and set or clear the default retention.")
  void objectLock(
      @Mixin VolumeName volume,
      @Option(
              names = "--mode",
              paramLabel = "MODE",
              description = "governance or compliance. Without it there is no default retention.")
          @Nullable String mode,
      @Option(
              names = "--days",
              paramLabel = "N",
              description = "How long each new version is retained.")
          @Nullable Integer days,
      @Option(names = "--years", paramLabel = "N", description = "The same, in years.")
          @Nullable Integer years,
      @Option(names = "--yes", description = "Needed to turn it on, and for compliance mode.")
          boolean confirmed) {
    if (!confirmed && "compliance".equals(mode)) {
      throw new CommandFailure(
          "in compliance mode nobody can delete a version, or its volume, until its retention ends; add --yes.");
    }
    if (!confirmed && !AdminClient.fromEnvironment().get(path(volume)).has("objectLock")) {
      throw new CommandFailure("object lock can never be turned off again; add --yes.");
    }
    change(
        volume,
        "objectLock",
        JSON.objectNode().put("mode", mode).put("days", days).put("years", years));
  }

  @Command(name = "policy", description = "Set the bucket's policy.")
  void policy(
      @Mixin VolumeName volume,
      @Parameters(index = "1", paramLabel = "FILE", description = "An S3 bucket policy, in JSON.")
          Path file) {
    change(volume, "policy", JSON.stringNode(SettingFiles.text(file)));
  }

  @Command(
      name = "lifecycle",
      description = "Set the rules that delete old objects, versions and uploads.")
  void lifecycle(
      @Mixin VolumeName volume,
      @Parameters(
              index = "1",
              paramLabel = "FILE",
              description = "Such as [{\"prefix\": \"logs/\", \"expireAfterDays\": 30}].")
          Path file) {
    change(volume, "lifecycle", SettingFiles.rules(file));
  }

  @Command(name = "cors", description = "Set which other sites' pages may call the bucket.")
  void cors(
      @Mixin VolumeName volume,
      @Parameters(
              index = "1",
              paramLabel = "FILE",
              description =
                  "Such as [{\"allowedOrigins\": [\"https://example.org\"], \"allowedMethods\": [\"GET\"]}].")
          Path file) {
    change(volume, "cors", SettingFiles.rules(file));
  }

  @Command(
      name = "public-access-block",
      description = "Keep the bucket and its objects from being public.")
  void publicAccessBlock(
      @Mixin VolumeName volume,
      @Option(
              names = "--only",
              split = ",",
              paramLabel = "SWITCH",
              description =
                  "Some of block-public-acls, ignore-public-acls, block-public-policy and restrict-public-buckets. By default all four.")
          @Nullable List<String> only) {
    ObjectNode block = JSON.objectNode();
    for (String name : requireNonNullElse(only, SWITCHES)) {
      if (!SWITCHES.contains(name)) {
        throw wrongUsage(
            "public-access-block", "The switches are " + String.join(", ", SWITCHES) + ".");
      }
      block.put(field(name), true);
    }
    change(volume, "publicAccessBlock", block);
  }

  @Command(name = "ownership", description = "Choose who owns new objects, and whether ACLs count.")
  void ownership(
      @Mixin VolumeName volume,
      @Parameters(
              index = "1",
              paramLabel = "RULE",
              description = "object-writer, bucket-owner-preferred or bucket-owner-enforced.")
          String rule) {
    change(volume, "ownership", JSON.stringNode(rule));
  }

  @Command(name = "tags", description = "Set the bucket's tags, in place of all that it has.")
  void tags(
      @Mixin VolumeName volume,
      @Parameters(index = "1..*", arity = "1..*", paramLabel = "KEY=VALUE", description = "A tag.")
          List<String> pairs) {
    ArrayNode tags = JSON.arrayNode();
    for (String pair : pairs) {
      int sign = pair.indexOf('=');
      if (sign < 0) {
        throw wrongUsage("tags", "A tag is written KEY=VALUE.");
      }
      tags.addObject().put("key", pair.substring(0, sign)).put("value", pair.substring(sign + 1));
    }
    change(volume, "tags", tags);
  }

  @Command(
      name = "encryption",
      description = "Set what S3 clients are told of new objects. The sealing stays the same.")
  void encryption(
      @Mixin VolumeName volume,
      @Option(
              names = "--kms-key-id",
              paramLabel = "ID",
              description = "With it, aws:kms; without, AES256.")
          @Nullable String kmsKeyId,
      @Option(names = "--bucket-key", description = "Say that a bucket key is in use.")
          boolean bucketKey) {
    change(
        volume,
        "encryption",
        JSON.objectNode().put("kmsKeyId", kmsKeyId).put("bucketKey", bucketKey));
  }

  @Command(
      name = "remove",
      description = "Remove a setting. Removing the ACL makes it the private one.")
  void remove(
      @Mixin VolumeName volume,
      @Parameters(
              index = "1",
              paramLabel = "SETTING",
              converter = Name.Parser.class,
              description = SETTING_HELP)
          Name setting) {
    printChanged(
        AdminClient.fromEnvironment()
            .delete(path(volume) + "/" + new Name(field(setting.text())).escaped()));
  }

  private void change(VolumeName volume, String field, JsonNode value) {
    printChanged(
        AdminClient.fromEnvironment().patch(path(volume), JSON.objectNode().set(field, value)));
  }

  private void printChanged(JsonNode bucket) {
    Terminal terminal = Terminal.of(spec);
    terminal.result(bucket, () -> BucketText.lines(bucket));
    if (!bucket.path("publicThrough").isEmpty()) {
      terminal.notice("warning: the bucket " + bucket.path("volume").asString() + " is public.");
    }
  }

  private ParameterException wrongUsage(String command, String sentence) {
    return new ParameterException(requireNonNull(spec.subcommands().get(command)), sentence);
  }

  /** The API's name for one of the command line's. */
  private static String field(String name) {
    return Pattern.compile("-([a-z])")
        .matcher(name)
        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
  }

  private static String path(VolumeName volume) {
    return volume.path() + "/bucket";
  }
}
