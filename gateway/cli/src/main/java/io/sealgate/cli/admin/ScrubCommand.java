package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code sealgate scrub}. */
@Command(name = "scrub", description = "Watch, pause and schedule what volume scrub starts.")
public final class ScrubCommand {
  private static final String VOLUME_HELP = "The volume's name.";

  private static final List<Column> LISTED =
      List.of(
          Column.text("Volume", "volume"),
          Column.text("State", "state"),
          Column.size("Done", "doneBytes"),
          Column.size("Total", "totalBytes"),
          Column.text("Damaged", "damagedCount"),
          Column.text("Repaired", "repairedCount"),
          Column.time("Started", "startedAt"),
          Column.time("Finished", "finishedAt"));

  private static final List<Column> SCHEDULE =
      List.of(
          new Column("Every", "everySeconds", every -> Interval.describe(every.asLong())),
          new Column(
              "Throttle",
              "bytesPerSecond",
              rate -> RewriteProgress.describeThrottle(rate.asLong())));

  @Spec CommandSpec spec;

  @Command(name = "list", description = "List each volume's latest scrub.")
  void list() {
    JsonNode scrubs = AdminClient.fromEnvironment().get("/scrubs");
    Terminal.of(spec).result(scrubs, () -> Column.listing(LISTED, scrubs, "No scrubs."));
  }

  @Command(name = "show", description = "Show a volume's latest scrub, and what it found.")
  void show(
      @Parameters(paramLabel = "VOLUME", converter = Name.Parser.class, description = VOLUME_HELP)
          Name volume) {
    ScrubText.print(AdminClient.fromEnvironment().get(path(volume)), Terminal.of(spec));
  }

  @Command(name = "pause", description = "Pause a scrub, until volume scrub is run again.")
  void pause(
      @Parameters(paramLabel = "VOLUME", converter = Name.Parser.class, description = VOLUME_HELP)
          Name volume) {
    ScrubText.print(
        AdminClient.fromEnvironment()
            .post(path(volume) + "/pause", JsonNodeFactory.instance.objectNode()),
        Terminal.of(spec));
  }

  @Command(
      name = "schedule",
      description = "Show or set how often, and how fast, volumes are scrubbed.")
  void schedule(
      @Option(
              names = "--every",
              paramLabel = "DURATION",
              converter = Interval.class,
              description = "Such as 7d, or never. At first 30d.")
          @Nullable Long everySeconds,
      @Option(
              names = "--throttle",
              paramLabel = "RATE",
              converter = Throttle.class,
              description = "Such as 200MiB/s, or none. At first 64MiB/s.")
          @Nullable Long bytesPerSecond) {
    AdminClient api = AdminClient.fromEnvironment();
    ObjectNode schedule = (ObjectNode) api.get("/scrub-schedule");
    if (everySeconds != null) {
      schedule.put("everySeconds", everySeconds);
    }
    if (bytesPerSecond != null) {
      schedule.put("bytesPerSecond", bytesPerSecond);
    }
    if (everySeconds != null || bytesPerSecond != null) {
      api.put("/scrub-schedule", schedule);
    }
    Terminal.of(spec).result(schedule, () -> Column.details(SCHEDULE, schedule));
  }

  static String path(Name volume) {
    return VolumeCommand.path(volume) + "/scrub";
  }
}
