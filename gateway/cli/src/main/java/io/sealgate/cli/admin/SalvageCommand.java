package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import io.sealgate.settings.ByteSize;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code sealgate salvage}. */
@Command(
    name = "salvage",
    description = {
      "Export all that still verifies of an object, a block volume or a snapshot.",
      "What is missing is left as zeros, and listed. Exits with 1 if anything is."
    })
public final class SalvageCommand implements Runnable {
  private static final List<Column> MISSING =
      List.of(
          Column.text("Missing from", "offsetBytes"),
          Column.text("Length", "lengthBytes"),
          Column.text("Cause", "cause"));

  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "VOLUME",
      converter = Name.Parser.class,
      description = "The volume's name.")
  Name volume = new Name("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "KEY|SNAPSHOT",
      description = "Leave it out for a block volume itself.")
  String file = "";

  @Option(
      names = "--version-id",
      paramLabel = "ID",
      description = "An object's version. By default, the current one.")
  @Nullable String versionId;

  @Option(names = "--out", required = true, paramLabel = "FILE", description = "A new file.")
  Path out = Path.of("");

  private final ObjectNode report = JsonNodeFactory.instance.objectNode();
  private final ArrayNode missing = report.putArray("missing");
  private final Set<String> versions = new HashSet<>();

  @Override
  public void run() {
    UserFiles.checkAbsent(out);
    UserFiles.replace(out, this::fill);
    long missingBytes =
        missing.valueStream().mapToLong(range -> range.path("lengthBytes").asLong()).sum();
    report.put("missingBytes", missingBytes).put("changedMeanwhile", versions.size() > 1);
    Terminal.of(spec).result(report, () -> lines(missingBytes));
    if (missingBytes > 0) {
      throw new CommandFailure("the missing ranges are zeros in " + out + ".");
    }
    if (versions.size() > 1) {
      throw new CommandFailure("it was written to meanwhile, so " + out + " may mix old and new.");
    }
  }

  private List<String> lines(long missingBytes) {
    long sizeBytes = report.path("sizeBytes").asLong();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Saved %s of %s to %s."
            .formatted(ByteSize.format(sizeBytes - missingBytes), ByteSize.format(sizeBytes), out));
    lines.addAll(Column.listing(MISSING, missing, "Nothing is missing."));
    return lines;
  }

  /** Holes stay holes, so a thin volume makes a sparse file. */
  private void fill(Path part) throws IOException {
    AdminClient api = AdminClient.fromEnvironment();
    StringJoiner query = new StringJoiner("&", "?", "");
    AuditFilter.add(query, "file", file);
    AuditFilter.add(query, "versionId", versionId);
    String path = VolumeCommand.path(volume) + "/salvage" + query + "&offset=";
    try (RandomAccessFile image = new RandomAccessFile(part.toFile(), "rw")) {
      long offsetBytes = 0;
      long sizeBytes;
      do {
        JsonNode piece = api.get(path + offsetBytes);
        for (JsonNode range : piece.path("verified")) {
          image.seek(range.path("offsetBytes").asLong());
          image.write(Base64.getDecoder().decode(range.path("base64").asString()));
        }
        piece.path("missing").forEach(this::noteMissing);
        versions.add(piece.path("version").asString());
        offsetBytes = piece.path("nextOffsetBytes").asLong();
        sizeBytes = piece.path("sizeBytes").asLong();
      } while (offsetBytes < sizeBytes);
      image.setLength(sizeBytes);
      report.put("sizeBytes", sizeBytes);
    }
  }

  private void noteMissing(JsonNode range) {
    if (missing.path(missing.size() - 1) instanceof ObjectNode last) {
      long lengthBytes = last.path("lengthBytes").asLong();
      if (last.path("offsetBytes").asLong() + lengthBytes == range.path("offsetBytes").asLong()) {
        last.put("lengthBytes", lengthBytes + range.path("lengthBytes").asLong());
        return;
      }
    }
    missing.add(range);
  }
}
