package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import io.sealgate.settings.TimeSpan;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code sealgate share-link}. */
@Command(
    name = "share-link",
    description = "Manage addresses that download one object with no login.")
public final class ShareLinkCommand {
  private static final List<Column> LISTED =
      List.of(
          Column.text("ID", "id"),
          Column.text("Volume", "volume"),
          Column.text("Key", "key"),
          Column.text("Version", "versionId"),
          Column.text("Made by", "createdBy"),
          Column.time("Expires", "expiresAt"));

  @Spec CommandSpec spec;

  @Command(
      name = "create",
      description = "Make a link, and print its address. That is shown only once.")
  void create(
      @Mixin VolumeName volume,
      @Parameters(index = "1", paramLabel = "KEY", description = "The object's key.") String key,
      @Option(
              names = "--version-id",
              paramLabel = "ID",
              description = "By default it serves whatever is current.")
          @Nullable String versionId,
      @Option(
              names = "--expires-in",
              paramLabel = "DURATION",
              converter = TimeSpan.class,
              description = "Such as 12h, up to 7d. By default 1d.")
          @Nullable Duration life) {
    ObjectNode request =
        JsonNodeFactory.instance.objectNode().put("key", key).put("versionId", versionId);
    if (life != null) {
      request.put("expiresInSeconds", life.toSeconds());
    }
    JsonNode link = AdminClient.fromEnvironment().post(volume.path() + "/share-links", request);
    Terminal terminal = Terminal.of(spec);
    terminal.result(link, () -> List.of(link.path("url").asString()));
    terminal.notice(
        "Anyone with this address can download it until %s, unless you revoke %s."
            .formatted(
                link.path("expiresAt").asString().replaceFirst("\\.\\d+", ""),
                link.path("id").asString()));
  }

  @Command(name = "list", description = "List the links that have not expired, the newest first.")
  void list(
      @Parameters(
              arity = "0..1",
              paramLabel = "VOLUME",
              converter = Name.Parser.class,
              description = "Only those on this volume.")
          @Nullable Name volume) {
    JsonNode links =
        AdminClient.fromEnvironment()
            .get("/share-links" + (volume == null ? "" : "?volume=" + volume.escaped()));
    Terminal.of(spec).result(links, () -> Column.listing(LISTED, links, "No share links."));
  }

  @Command(name = "revoke", description = "End a link, at every gateway.")
  void revoke(
      @Parameters(
              paramLabel = "ID",
              converter = Name.Parser.class,
              description = "The ID that list shows.")
          Name id) {
    AdminClient.fromEnvironment().delete("/share-links/" + id.escaped());
    Terminal.of(spec)
        .result(
            JsonNodeFactory.instance.objectNode().put("id", id.text()),
            () -> List.of("Revoked the share link " + id.text() + "."));
  }
}
