package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate login}. */
@Command(name = "login", description = "Log in by password, and print a token that expires.")
public final class LoginCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "USER", description = "Your name.")
  String user = "";

  @Mixin PasswordInput input = new PasswordInput();

  @Override
  public void run() {
    AdminClient api = new AdminClient(Endpoint.withoutToken(System.getenv()));
    JsonNode login =
        api.post(
            "/auth/login",
            JsonNodeFactory.instance
                .objectNode()
                .put("user", user)
                .put("password", input.read("Password")));
    String token = login.path("token").asString();
    // The line is meant for a shell.
    if (!token.matches("[A-Za-z0-9]+")) {
      throw new CommandFailure(
          "the reply holds no token; does SEALGATE_URL name Sealgate's admin API?");
    }
    Terminal terminal = Terminal.of(spec);
    terminal.notice(
        "Logged in until " + login.path("expiresAt").asString().replaceFirst("\\.\\d+", "") + ".");
    terminal.result(login, () -> List.of("export SEALGATE_TOKEN=" + token));
  }
}
