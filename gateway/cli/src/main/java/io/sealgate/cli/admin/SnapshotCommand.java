package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate snapshot}. */
@Command(name = "snapshot", description = "Take, restore and delete snapshots of block volumes.")
public final class SnapshotCommand {
  /** The arguments that name one snapshot. */
  static final class Which {
    @Parameters(
        index = "0",
        paramLabel = "VOLUME",
        converter = Name.Parser.class,
        description = VOLUME_HELP)
    Name volume = new Name("");

    @Parameters(
        index = "1",
        paramLabel = "SNAPSHOT",
        converter = Name.Parser.class,
        description = "The snapshot's name.")
    Name snapshot = new Name("");

    String path() {
      return snapshotsOf(volume) + "/" + snapshot.escaped();
    }
  }

  private static final String VOLUME_HELP = "The block volume's name.";
  private static final List<Column> SNAPSHOT =
      List.of(
          Column.text("Name", "name"),
          Column.time("Created", "createdAt"),
          Column.size("Size", "sizeBytes"),
          Column.size("Logical size", "logicalBytes"));

  @Spec CommandSpec spec;

  @Command(name = "create", description = "Take a snapshot of all that is durable on a volume.")
  void create(@Mixin Which which) {
    JsonNode request = JsonNodeFactory.instance.objectNode().put("name", which.snapshot.text());
    report(
        "Created", which, AdminClient.fromEnvironment().post(snapshotsOf(which.volume), request));
  }

  @Command(name = "list", description = "List a volume's snapshots, the oldest first.")
  void list(
      @Parameters(paramLabel = "VOLUME", converter = Name.Parser.class, description = VOLUME_HELP)
          Name volume) {
    JsonNode snapshots = AdminClient.fromEnvironment().get(snapshotsOf(volume));
    Terminal.of(spec).result(snapshots, () -> Column.listing(SNAPSHOT, snapshots, "No snapshots."));
  }

  @Command(
      name = "restore",
      description =
          "Replace a volume's contents and size by a snapshot's. No host may be logged in.")
  void restore(@Mixin Which which) {
    JsonNode nothing = JsonNodeFactory.instance.objectNode();
    report(
        "Restored", which, AdminClient.fromEnvironment().post(which.path() + "/restore", nothing));
  }

  @Command(name = "delete", description = "Delete a snapshot.")
  void delete(@Mixin Which which) {
    AdminClient api = AdminClient.fromEnvironment();
    JsonNode snapshot = api.get(which.path());
    api.delete(which.path());
    report("Deleted", which, snapshot);
  }

  private void report(String done, Which which, JsonNode snapshot) {
    String sentence =
        "%s snapshot %s of volume %s.".formatted(done, which.snapshot.text(), which.volume.text());
    Terminal.of(spec).result(snapshot, () -> List.of(sentence));
  }

  private static String snapshotsOf(Name volume) {
    return VolumeCommand.path(volume) + "/snapshots";
  }
}
