package io.sealgate.cli.admin;

import static java.util.Objects.requireNonNullElse;

import io.sealgate.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate audit}. */
@Command(name = "audit", description = "Search, export and verify the log of changes and logins.")
public final class AuditCommand {
  private static final List<Column> ENTRY =
      List.of(
          Column.text("Number", "number"),
          Column.time("Time", "time"),
          Column.text("Actor", "actor"),
          Column.text("Action", "action"),
          Column.text("Volume", "volume"),
          Column.text("Subject", "subject"),
          Column.text("Details", "details"));

  enum Format {
    JSONL,
    CSV
  }

  @Spec CommandSpec spec;

  @Command(name = "list", description = "List entries, the newest first.")
  void list(
      @Mixin AuditFilter filter,
      @Option(
              names = "--limit",
              paramLabel = "N",
              description = "At most this many; 100 by default.")
          @Nullable Integer limit,
      @Option(
              names = "--before",
              paramLabel = "NUMBER",
              description = "Only entries before this one.")
          @Nullable Long before) {
    StringJoiner query = filter.query();
    AuditFilter.add(query, "limit", limit);
    AuditFilter.add(query, "before", before);
    JsonNode entries = AdminClient.fromEnvironment().get("/audit" + query);
    Terminal.of(spec).result(entries, () -> Column.listing(ENTRY, entries, "No entries."));
  }

  @Command(name = "export", description = "Save entries in a file, the oldest first.")
  void export(
      @Mixin AuditFilter filter,
      @Option(
              names = "--out",
              paramLabel = "FILE",
              required = true,
              description = "Replaced only by a whole export.")
          Path out,
      @Option(
              names = "--format",
              paramLabel = "FORMAT",
              description = "jsonl or csv. By default csv if FILE ends in .csv.")
          @Nullable Format format) {
    Format chosen =
        requireNonNullElse(
            format,
            out.toString().toLowerCase(Locale.ROOT).endsWith(".csv") ? Format.CSV : Format.JSONL);
    StringJoiner query = filter.query().add("format=" + chosen.name().toLowerCase(Locale.ROOT));
    AdminClient api = AdminClient.fromEnvironment();
    UserFiles.replace(out, part -> api.download("/audit/export" + query, part));
    Terminal.of(spec)
        .result(
            JsonNodeFactory.instance.objectNode().put("file", out.toString()),
            () -> List.of("Saved " + out + "."));
  }

  @Command(name = "verify", description = "Check the hash chain. Exits 1 if it is broken.")
  int verify(
      @Option(
              names = "--expect",
              paramLabel = "HEAD",
              description = "A head that verify printed earlier, which must still be in the chain.")
          @Nullable String expect) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    AuditFilter.add(query, "expect", expect);
    JsonNode result = AdminClient.fromEnvironment().get("/audit/verification" + query);
    boolean intact = result.path("intact").asBoolean(false);
    Terminal.of(spec)
        .result(
            result,
            () ->
                intact
                    ? List.of(
                        "The chain is intact. Keep its head elsewhere, to give to --expect next time:",
                        result.path("head").asString())
                    : List.of("The chain is broken. " + result.path("problem").asString()));
    return intact ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
