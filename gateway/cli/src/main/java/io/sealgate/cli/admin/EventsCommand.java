package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** {@code sealgate events}. Listing succeeds whether or not there is damage to list. */
@Command(name = "events", description = "List reads that failed verification, newest first.")
public final class EventsCommand implements Runnable {
  private static final List<Column> EVENT =
      List.of(
          Column.time("Last seen", "lastSeenAt"),
          Column.text("Count", "count"),
          Column.text("Volume", "volume"),
          Column.text("File", "file"),
          Column.text("Offset", "offsetBytes"),
          Column.text("Length", "lengthBytes"),
          Column.text("Cause", "cause"));

  @Spec CommandSpec spec;

  @Option(
      names = "--volume",
      paramLabel = "NAME",
      converter = Name.Parser.class,
      description = "Only this volume's events.")
  @Nullable Name volume;

  @Option(names = "--limit", paramLabel = "N", description = "At most this many events.")
  @Nullable Integer limit;

  @Override
  public void run() {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    if (volume != null) {
      query.add("volume=" + volume.escaped());
    }
    if (limit != null) {
      query.add("limit=" + limit);
    }
    JsonNode events = AdminClient.fromEnvironment().get("/events" + query);
    Terminal.of(spec).result(events, () -> Column.listing(EVENT, events, "No integrity events."));
  }
}
