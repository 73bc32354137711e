package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate login}. */
@Command(
    name = "login",
    description = "Log in by password or OpenID Connect, and print a token that expires.")
public final class LoginCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "USER",
      arity = "0..1",
      description = "Your name, for a login by password.")
  @Nullable String user;

  @Option(names = "--oidc", description = "Log in through the provider, in a browser.")
  boolean oidc;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "With --oidc, where the browser comes back. By default a free one.")
  int port;

  @Mixin PasswordInput input = new PasswordInput();

  @Override
  public void run() {
    if (oidc == (user != null)) {
      throw new ParameterException(spec.commandLine(), "Give either a USER or --oidc.");
    }
    AdminClient api = new AdminClient(Endpoint.withoutToken(System.getenv()));
    JsonNode login =
        oidc
            ? BrowserLogin.run(api, port, Terminal.of(spec))
            : api.post(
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
