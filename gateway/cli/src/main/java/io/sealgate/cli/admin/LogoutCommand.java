package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** {@code sealgate logout}. */
@Command(name = "logout", description = "End the login that SEALGATE_TOKEN came from.")
public final class LogoutCommand implements Runnable {
  @Spec CommandSpec spec;

  @Override
  public void run() {
    AdminClient api = AdminClient.fromEnvironment();
    JsonNode user = api.get("/me");
    api.post("/logout");
    Terminal.of(spec).result(user, () -> List.of("Logged out."));
  }
}
