package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate grant}. */
@Command(name = "grant", description = "Let a user or a group read or write a volume.")
public final class GrantCommand implements Runnable {
  enum Access {
    READ,
    WRITE
  }

  @Spec CommandSpec spec;

  @Mixin GrantName name = new GrantName();

  @Parameters(
      index = "2",
      paramLabel = "read|write",
      description = "Writing includes reading. It replaces any earlier grant.")
  Access access = Access.READ;

  @Override
  public void run() {
    String word = access.name().toLowerCase(Locale.ROOT);
    JsonNode grant =
        AdminClient.fromEnvironment()
            .put(name.path(), JsonNodeFactory.instance.objectNode().put("access", word));
    Terminal.of(spec)
        .result(
            grant,
            () ->
                List.of(
                    "Granted %s on %s to %s.".formatted(word, name.volume.text(), name.inWords())));
  }
}
