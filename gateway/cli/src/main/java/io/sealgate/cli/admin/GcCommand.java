package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import io.sealgate.settings.TimeSpan;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code sealgate gc}. */
@Command(
    name = "gc",
    description = {
      "Collect garbage now: end abandoned uploads, compact, look for orphans, and delete.",
      "Returns once the space is free. Exits with 1 if a step failed or met damage."
    })
public final class GcCommand implements Runnable {
  private static final List<Column> SCHEDULE =
      List.of(
          new Column("Every", "everySeconds", every -> Interval.describe(every.asLong())),
          new Column(
              "End uploads idle for",
              "uploadIdleSeconds",
              idle -> Interval.describe(idle.asLong())));

  @Spec CommandSpec spec;

  @Option(
      names = "--grace",
      paramLabel = "DURATION",
      converter = TimeSpan.class,
      description =
          "Delete what has been garbage for this long, in place of the usual period. 0s also takes a checkpoint and drops all older ones.")
  @Nullable Duration grace;

  @Option(
      names = "--upload-idle",
      paramLabel = "DURATION",
      converter = TimeSpan.class,
      description =
          "End the multipart uploads that have had no part for this long, in place of the schedule's time. 0s ends all, even those in progress.")
  @Nullable Duration uploadIdle;

  @Option(
      names = "--wait",
      negatable = true,
      defaultValue = "true",
      fallbackValue = "true",
      description = "Show progress until it is done, as by default.")
  boolean untilDone = true;

  @Override
  public void run() {
    AdminClient api = AdminClient.fromEnvironment();
    Terminal terminal = Terminal.of(spec);
    JsonNode started =
        api.post(
            "/gc",
            JsonNodeFactory.instance
                .objectNode()
                .put("graceSeconds", secondsOf(grace))
                .put("uploadIdleSeconds", secondsOf(uploadIdle)));
    if (!untilDone) {
      GcText.print(started, terminal);
      return;
    }
    JsonNode last =
        Watch.until(
            () -> api.get("/gc"),
            now -> !now.path("state").asString().equals("running"),
            GcText::progress,
            terminal);
    GcText.print(last, terminal);
    if (!last.has("finishedAt")) {
      throw new CommandFailure("no gateway is running; the collection goes on when one is.");
    }
    if (last.has("problem")) {
      throw new CommandFailure("the collection is incomplete. " + last.path("problem").asString());
    }
    if (last.at("/kept/damagedFiles").asLong() > 0) {
      throw new CommandFailure("damaged data could not be compacted; see 'sealgate events'.");
    }
  }

  @Command(name = "show", description = "Show the latest collection.")
  void show() {
    GcText.print(AdminClient.fromEnvironment().get("/gc"), Terminal.of(spec));
  }

  @Command(
      name = "schedule",
      description =
          "Show or set how often garbage is collected, and when an upload counts as abandoned.")
  void schedule(
      @Option(
              names = "--every",
              paramLabel = "DURATION",
              converter = Interval.class,
              description = "Such as 1d, or never. At first 6h.")
          @Nullable Long everySeconds,
      @Option(
              names = "--upload-idle",
              paramLabel = "DURATION",
              converter = Interval.class,
              description = "Since an upload's last part, or never. At first 7d.")
          @Nullable Long idleSeconds) {
    AdminClient api = AdminClient.fromEnvironment();
    ObjectNode schedule = (ObjectNode) api.get("/gc-schedule");
    if (everySeconds != null) {
      schedule.put("everySeconds", everySeconds);
    }
    if (idleSeconds != null) {
      schedule.put("uploadIdleSeconds", idleSeconds);
    }
    if (everySeconds != null || idleSeconds != null) {
      api.put("/gc-schedule", schedule);
    }
    Terminal.of(spec).result(schedule, () -> Column.details(SCHEDULE, schedule));
  }

  /** Rounds up, so that only 0s means 0. */
  private static @Nullable Long secondsOf(@Nullable Duration span) {
    return span == null ? null : span.toSeconds() + (span.toNanosPart() > 0 ? 1 : 0);
  }
}
