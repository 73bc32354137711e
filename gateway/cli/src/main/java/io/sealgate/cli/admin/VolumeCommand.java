package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate volume}. */
@Command(
    name = "volume",
    description = "Manage volumes: S3 buckets and iSCSI disks.",
    subcommands = {
      VolumeAdviseCommand.class,
      VolumeScrubCommand.class,
      VolumeSetCommand.class,
      VolumeStatsCommand.class
    })
public final class VolumeCommand {
  private static final String NAME_HELP = "The volume's name.";
  private static final List<Column> LISTED =
      List.of(
          Column.text("Name", "name"),
          Column.text("Kind", "kind"),
          Column.size("Size", "sizeBytes"),
          Column.yesOrNo("Logged in", "loggedIn"),
          Column.text("Scheme", "scheme"),
          Column.size("Block size", "blockSizeBytes"),
          Column.text("Owner", "owner"),
          Column.time("Created", "createdAt"),
          Column.text("Key version", "keyVersion"));
  private static final List<Column> ONLY_SHOWN =
      List.of(
          Column.size("Used", "usedBytes"),
          new Column("Quota", "quotaBytes", Quota::describe),
          Column.text("Versioning", "versioning"),
          BucketText.PUBLIC,
          Column.text("Writer authentication", "writerAuthentication"),
          Column.yesOrNo("End-to-end", "endToEnd"),
          Column.text("Plaintext", "plaintext"),
          Column.text("Preset", "preset"),
          Column.text("Reuse threshold", "reuseThreshold"),
          new Column("Rewrite", "rewrite", RewriteProgress::describe),
          Column.yesOrNo("Write-back", "writeBack"),
          Column.text("Target", "iqn"),
          Column.text("Portal", "portal"),
          Column.text("CHAP user", "chap/user"),
          Column.text("CHAP secret", "chap/secret"),
          Column.yesOrNo("Read-only", "chap/readOnly"),
          Column.text("Mutual CHAP user", "chap/targetUser"),
          Column.text("Mutual CHAP secret", "chap/targetSecret"),
          Column.text("iSCSI URL", "iscsiUrl"));
  private static final List<Column> SHOWN =
      Stream.concat(LISTED.stream(), ONLY_SHOWN.stream()).toList();

  private static final List<Column> GRANT =
      List.of(
          Column.text("User", "user"),
          Column.text("Group", "group"),
          Column.text("File", "file"),
          Column.text("Access", "access"),
          Column.yesOrNo("Gateway only", "gatewayOnly"),
          Column.text("Granted by", "grantedBy"),
          Column.time("Granted", "grantedAt"));

  private static final List<Column> HOST =
      List.of(
          Column.text("Initiator", "initiator"),
          Column.text("User", "user"),
          Column.yesOrNo("Read-only", "readOnly"),
          Column.time("Since", "since"));

  @Spec CommandSpec spec;

  @Command(name = "create", description = "Create a volume.")
  void create(@Mixin NewVolume options) {
    JsonNode request = options.request();
    AdminClient api = AdminClient.fromEnvironment();
    if (!options.endToEnd) {
      printVolume(api.post("/volumes", request));
      return;
    }
    printVolume(
        options.direct.runAsRegisteredUser(
            Terminal.of(spec),
            client -> {
              api.post("/volumes", request);
              client
                  .endToEnd(options.name)
                  .makeFirstKey(request.path("writerAuthentication").asString("hmac"));
              return api.get(path(new Name(options.name)));
            }));
  }

  @Command(name = "show", description = "Show a volume.")
  void show(
      @Parameters(paramLabel = "NAME", converter = Name.Parser.class, description = NAME_HELP)
          Name name) {
    printVolume(AdminClient.fromEnvironment().get(path(name)));
  }

  @Command(name = "list", description = "List the volumes.")
  void list() {
    JsonNode volumes = AdminClient.fromEnvironment().get("/volumes");
    Terminal.of(spec).result(volumes, () -> Column.listing(LISTED, volumes, "No volumes."));
  }

  @Command(name = "delete", description = "Delete a volume.")
  void delete(
      @Parameters(paramLabel = "NAME", converter = Name.Parser.class, description = NAME_HELP)
          Name name,
      @Option(names = "--force", description = "Delete its objects too, for good.") boolean force) {
    AdminClient api = AdminClient.fromEnvironment();
    JsonNode volume = api.get(path(name));
    api.delete(path(name) + (force ? "?force=true" : ""));
    Terminal.of(spec).result(volume, () -> List.of("Deleted volume " + name.text() + "."));
  }

  @Command(name = "hosts", description = "List the hosts that are logged in to a block volume.")
  void hosts(
      @Parameters(paramLabel = "NAME", converter = Name.Parser.class, description = NAME_HELP)
          Name name) {
    JsonNode hosts = AdminClient.fromEnvironment().get(path(name) + "/hosts");
    Terminal.of(spec).result(hosts, () -> Column.listing(HOST, hosts, "No host is logged in."));
  }

  @Command(name = "grants", description = "List who was granted access to a volume.")
  void grants(
      @Parameters(paramLabel = "NAME", converter = Name.Parser.class, description = NAME_HELP)
          Name name) {
    JsonNode grants = AdminClient.fromEnvironment().get(path(name) + "/grants");
    Terminal.of(spec).result(grants, () -> Column.listing(GRANT, grants, "No grants."));
  }

  @Command(name = "transfer", description = "Give a volume to another user.")
  void transfer(
      @Parameters(paramLabel = "NAME", converter = Name.Parser.class, description = NAME_HELP)
          Name name,
      @Parameters(paramLabel = "USER", description = "The new owner.") String owner) {
    JsonNode volume =
        AdminClient.fromEnvironment()
            .put(path(name) + "/owner", JsonNodeFactory.instance.objectNode().put("owner", owner));
    printVolume(volume);
  }

  private void printVolume(JsonNode volume) {
    print(volume, Terminal.of(spec));
  }

  static void print(JsonNode volume, Terminal terminal) {
    terminal.result(
        volume,
        () ->
            Stream.concat(Column.details(SHOWN, volume).stream(), LoginCommands.of(volume).stream())
                .toList());
  }

  static String path(Name name) {
    return "/volumes/" + name.escaped();
  }
}
