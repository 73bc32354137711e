package io.sealgate.cli.admin;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate checkpoint}. */
@Command(
    name = "checkpoint",
    description = "Store a sealed copy of the catalog on the backends, and wait until it is there.")
public final class CheckpointCommand implements Callable<Integer> {
  private static final Duration PAUSE = Duration.ofMillis(200);
  private static final int PAUSES_BETWEEN_CHECKS = 50;

  private static final List<Column> CHECKPOINT =
      List.of(
          Column.text("Number", "number"),
          Column.time("Taken", "takenAt"),
          Column.size("Size", "sizeBytes"),
          Column.text("Master key", "masterKey"),
          Column.text("Escrow key", "escrow"),
          Column.yesOrNo("Stored", "stored"));

  private static final List<Column> STATUS =
      List.of(
          new Column("Every", "everySeconds", every -> Interval.describe(every.asLong())),
          Column.text("Keep", "keep"),
          Column.time("Latest", "latest/takenAt"),
          Column.text("Problem", "problem"));

  @Spec CommandSpec spec;

  @Option(
      names = "--wait",
      negatable = true,
      defaultValue = "true",
      fallbackValue = "true",
      description = "Wait until it is stored, as it does by default.")
  boolean wait;

  @Override
  public Integer call() throws InterruptedException {
    AdminClient api = AdminClient.fromEnvironment();
    JsonNode asked = api.post("/checkpoints", JsonNodeFactory.instance.objectNode());
    JsonNode result = wait ? await(api, asked.path("number").asLong()) : asked;
    Terminal.of(spec).result(result, () -> Column.details(CHECKPOINT, result));
    return ExitCode.OK;
  }

  private JsonNode await(AdminClient api, long number) throws InterruptedException {
    for (int pauses = 1; ; pauses++) {
      JsonNode status = api.get("/checkpoint-status");
      if (status.at("/latest/number").asLong(0) >= number) {
        return status.get("latest");
      }
      if (status.has("problem")) {
        throw new CommandFailure(
            "the checkpoint failed, and will be tried again: "
                + status.get("problem").asString().replaceFirst("\\.?$", "."));
      }
      if (pauses % PAUSES_BETWEEN_CHECKS == 0) {
        refuseIfStuck(api);
        Terminal.of(spec).notice("Waiting for checkpoint " + number + ".");
      }
      Thread.sleep(PAUSE);
    }
  }

  private static void refuseIfStuck(AdminClient api) {
    if (api.get("/rollback").path("rolledBack").asBoolean()) {
      throw new CommandFailure("the database was rolled back; see 'sealgate rollback show'.");
    }
    if (api.get("/health")
        .path("gateways")
        .valueStream()
        .noneMatch(gateway -> gateway.path("answering").asBoolean())) {
      throw new CommandFailure(
          "no gateway is running; the first that starts will store the checkpoint.");
    }
  }

  @Command(name = "list", description = "List the checkpoints that are kept.")
  void list() {
    JsonNode checkpoints = AdminClient.fromEnvironment().get("/checkpoints");
    Terminal.of(spec)
        .result(checkpoints, () -> Column.listing(CHECKPOINT, checkpoints, "No checkpoints."));
  }

  @Command(name = "drop", description = "Give one up, so that what only it needs can be deleted.")
  void drop(@Parameters(paramLabel = "NUMBER", description = "From checkpoint list.") long number) {
    AdminClient.fromEnvironment().delete("/checkpoints/" + number);
    Terminal.of(spec)
        .result(
            JsonNodeFactory.instance.objectNode().put("number", number),
            () -> List.of("Dropped checkpoint " + number + "."));
  }

  @Command(
      name = "schedule",
      description = "Show or set how often they are taken, and how many are kept.")
  void schedule(
      @Option(
              names = "--every",
              paramLabel = "DURATION",
              converter = Interval.class,
              description = "Such as 15m, or never. At first 1h.")
          @Nullable Long everySeconds,
      @Option(names = "--keep", paramLabel = "N", description = "From 1 to 200. At first 2.")
          @Nullable Integer keep) {
    AdminClient api = AdminClient.fromEnvironment();
    JsonNode present = api.get("/checkpoint-status");
    JsonNode status =
        everySeconds == null && keep == null
            ? present
            : api.put(
                "/checkpoint-schedule",
                JsonNodeFactory.instance
                    .objectNode()
                    .put(
                        "everySeconds",
                        requireNonNullElse(everySeconds, present.path("everySeconds").asLong()))
                    .put("keep", requireNonNullElse(keep, present.path("keep").asInt())));
    Terminal.of(spec).result(status, () -> Column.details(STATUS, status));
  }
}
