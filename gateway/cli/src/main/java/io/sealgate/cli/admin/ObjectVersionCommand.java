package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate object-version}. */
@Command(
    name = "object-version",
    description = "List, download, restore and delete the versions of objects.")
public final class ObjectVersionCommand {
  private static final int PAGE = 1000;
  private static final List<Column> LISTED =
      List.of(
          Column.text("Key", "key"),
          Column.text("Version", "versionId"),
          Column.yesOrNo("Latest", "latest"),
          Column.yesOrNo("Delete marker", "deleteMarker"),
          Column.size("Size", "sizeBytes"),
          Column.time("Modified", "modifiedAt"),
          Column.text("Retention", "retentionMode"),
          Column.time("Until", "retainedUntil"),
          Column.yesOrNo("Legal hold", "legalHold"));

  /** The VOLUME, KEY and ID that a command is about. */
  static final class Version {
    @Mixin VolumeName volume = new VolumeName();

    @Parameters(index = "1", paramLabel = "KEY", description = "The object's key.")
    String key = "";

    @Parameters(index = "2", paramLabel = "ID", description = "The version, as list shows it.")
    String id = "";

    String path(String route) {
      return "%s/%s?key=%s&versionId=%s"
          .formatted(volume.path(), route, new Name(key).escaped(), new Name(id).escaped());
    }
  }

  @Spec CommandSpec spec;

  @Command(
      name = "list",
      description = "List versions and delete markers by key, each key's newest first.")
  void list(
      @Mixin VolumeName volume,
      @Parameters(
              index = "1",
              arity = "0..1",
              paramLabel = "KEY",
              description = "Only those of this object.")
          @Nullable String key,
      @Option(
              names = "--prefix",
              paramLabel = "TEXT",
              description = "Only those whose keys start so.")
          @Nullable String prefix,
      @Option(
              names = "--limit",
              paramLabel = "N",
              defaultValue = "1000",
              description = "At most this many; 1,000 by default.")
          int limit) {
    AdminClient api = AdminClient.fromEnvironment();
    ArrayNode versions = JsonNodeFactory.instance.arrayNode();
    String after = null;
    do {
      StringJoiner query = new StringJoiner("&", "?", "").add("recursive=true");
      AuditFilter.add(query, "key", key);
      AuditFilter.add(query, "prefix", prefix);
      AuditFilter.add(query, "after", after);
      AuditFilter.add(query, "limit", Math.min(PAGE, limit - versions.size()));
      JsonNode page = api.get(volume.path() + "/versions" + query);
      page.path("versions").forEach(versions::add);
      after = page.has("next") ? page.path("next").asString() : null;
    } while (after != null && versions.size() < limit);
    Terminal.of(spec).result(versions, () -> Column.listing(LISTED, versions, "No versions."));
    if (after != null) {
      Terminal.of(spec).notice("There are more: raise --limit, or give a key or a --prefix.");
    }
  }

  @Command(name = "get", description = "Download a version.")
  void get(
      @Mixin Version version,
      @Option(names = "--out", required = true, paramLabel = "FILE", description = "A new file.")
          Path out) {
    UserFiles.checkAbsent(out);
    UserFiles.replace(
        out, part -> AdminClient.fromEnvironment().download(version.path("object"), part));
    print(version, "Saved " + out + ".");
  }

  @Command(name = "restore", description = "Make a copy of a version the current one.")
  void restore(@Mixin Version version) {
    AdminClient.fromEnvironment().post(version.path("object/restore"));
    print(version, "A copy of version %s is now %s.".formatted(version.id, version.key));
  }

  @Command(name = "delete", description = "Delete a version or a delete marker, for good.")
  void delete(
      @Mixin Version version,
      @Option(
              names = "--bypass-governance",
              description = "For the owner and administrators: override a governance retention.")
          boolean bypass) {
    AdminClient.fromEnvironment().delete(version.path("object") + "&bypassGovernance=" + bypass);
    print(version, "Deleted version %s of %s.".formatted(version.id, version.key));
  }

  private void print(Version version, String sentence) {
    Terminal.of(spec)
        .result(
            JsonNodeFactory.instance
                .objectNode()
                .put("volume", version.volume.text())
                .put("key", version.key)
                .put("versionId", version.id),
            () -> List.of(sentence));
  }
}
