package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate rewrite}. */
@Command(name = "rewrite", description = "Watch, pause and resume what volume set has started.")
public final class RewriteCommand {
  /** The argument that names one rewrite. */
  static final class Which {
    @Parameters(
        paramLabel = "VOLUME",
        converter = Name.Parser.class,
        description = "The volume's name.")
    Name volume = new Name("");
  }

  /** Whether to see the rewrite through. */
  static final class Waiting {
    @Option(names = "--wait", description = WAIT_HELP)
    boolean untilDone;
  }

  static final String WAIT_HELP =
      "Show progress until the rewrite is done. Fails if it found damage.";

  private static final List<Column> LISTED =
      List.of(
          Column.text("Volume", "volume"),
          Column.text("Scheme", "scheme"),
          Column.size("Block size", "blockSizeBytes"),
          Column.text("State", "state"),
          Column.size("Done", "doneBytes"),
          Column.size("Total", "totalBytes"),
          Column.size("Damaged", "damagedBytes"),
          Column.time("Started", "startedAt"),
          Column.time("Finished", "finishedAt"));

  @Spec CommandSpec spec;

  @Command(name = "list", description = "List each volume's latest rewrite.")
  void list() {
    JsonNode rewrites = AdminClient.fromEnvironment().get("/rewrites");
    Terminal.of(spec).result(rewrites, () -> Column.listing(LISTED, rewrites, "No rewrites."));
  }

  @Command(name = "show", description = "Show a volume's latest rewrite.")
  void show(@Mixin Which which, @Mixin Waiting waiting) {
    finish(which, waiting, AdminClient.fromEnvironment().get(RewriteProgress.path(which.volume)));
  }

  @Command(name = "pause", description = "Pause a rewrite. New data is still sealed the new way.")
  void pause(@Mixin Which which) {
    print(which, order(which, "/pause"));
  }

  @Command(name = "resume", description = "Resume a paused rewrite.")
  void resume(@Mixin Which which, @Mixin Waiting waiting) {
    finish(which, waiting, order(which, "/resume"));
  }

  private static JsonNode order(Which which, String action) {
    return AdminClient.fromEnvironment()
        .post(RewriteProgress.path(which.volume) + action, JsonNodeFactory.instance.objectNode());
  }

  private void finish(Which which, Waiting waiting, JsonNode rewrite) {
    if (!waiting.untilDone) {
      print(which, rewrite);
      return;
    }
    JsonNode last =
        RewriteProgress.await(AdminClient.fromEnvironment(), which.volume, Terminal.of(spec));
    print(which, last);
    RewriteProgress.failIfDamaged(last);
  }

  private void print(Which which, JsonNode rewrite) {
    Terminal.of(spec).result(rewrite, () -> List.of(sentence(which.volume, rewrite)));
  }

  static String sentence(Name volume, JsonNode rewrite) {
    return "The rewrite of %s: %s.".formatted(volume.text(), RewriteProgress.describe(rewrite));
  }
}
