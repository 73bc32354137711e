package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** {@code sealgate revoke}. */
@Command(name = "revoke", description = "Take back a grant, at every gateway.")
public final class RevokeCommand implements Runnable {
  @Spec CommandSpec spec;

  @Mixin GrantName name = new GrantName();

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      converter = Name.Parser.class,
      description = "Only drop, which removes the grant and changes no key.")
  @Nullable Name mode;

  @Override
  public void run() {
    JsonNode revoked =
        AdminClient.fromEnvironment()
            .delete(name.path() + (mode == null ? "" : "?mode=" + mode.escaped()));
    Terminal terminal = Terminal.of(spec);
    terminal.result(
        revoked,
        () ->
            List.of(
                "Revoked the grant on %s from %s.".formatted(name.volume.text(), name.inWords())));
    for (JsonNode way : revoked.path("stillAllowedAs")) {
      terminal.notice(
          "warning: %s still has access as %s.".formatted(name.grantee.text(), way.asString()));
    }
  }
}
