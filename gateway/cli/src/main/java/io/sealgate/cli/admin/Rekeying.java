package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import io.sealgate.direct.EndToEndVolume;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The end of a command that may have given a volume a new key. */
final class Rekeying {
  enum Mode {
    DROP,
    LAZY,
    NOW;

    String text() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A change to an end-to-end volume. */
  interface Change {
    void apply(EndToEndVolume volume) throws IOException;
  }

  @Option(
      names = "--wait",
      description = "With --mode now, return once old data has been sealed again.")
  boolean untilDone;

  @Mixin DirectOptions direct = new DirectOptions();

  /** Here a rewrite runs within the command, since nobody else has the keys. */
  void asKeyHolder(VolumeName volume, Mode mode, Change change, Terminal terminal) {
    if (mode == Mode.NOW) {
      direct.backendUrl();
    }
    direct.run(
        terminal,
        client -> {
          change.apply(client.endToEnd(volume.text()));
          if (mode == Mode.NOW) {
            terminal.notice(
                "Sealing old data again. If this is cut short, run: direct rewrite "
                    + volume.text());
            DirectCommand.failIfDamaged(client.rewrite(volume.text()));
          }
          return mode;
        });
  }

  /** The reply has the mode and the key version. */
  void print(
      VolumeName volume, JsonNode reply, boolean byGateways, String done, Terminal terminal) {
    String mode = reply.path("mode").asString();
    boolean rewriting = byGateways && mode.equals(Mode.NOW.text());
    Optional<JsonNode> rewrite =
        rewriting && untilDone
            ? Optional.of(
                RewriteProgress.await(AdminClient.fromEnvironment(), volume.name, terminal))
            : Optional.empty();
    rewrite.ifPresent(status -> ((ObjectNode) reply).set("rewrite", status));
    List<String> lines = new ArrayList<>(List.of(done));
    if (!mode.equals(Mode.DROP.text())) {
      lines.add(
          "New data is sealed under the key version " + reply.path("keyVersion").asString() + ".");
    }
    if (rewriting && !untilDone) {
      lines.add(
          "Old data is being sealed again; see 'sealgate rewrite show " + volume.text() + "'.");
    }
    terminal.result(reply, () -> lines);
    rewrite.ifPresent(RewriteProgress::failIfDamaged);
  }

  static ObjectNode describe(ObjectNode reply, VolumeName volume, Mode mode, AdminClient api) {
    return reply
        .put("mode", mode.text())
        .set("keyVersion", api.get(volume.path()).path("keyVersion"));
  }
}
