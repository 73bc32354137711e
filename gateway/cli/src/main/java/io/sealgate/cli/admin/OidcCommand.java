package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate oidc}. */
@Command(name = "oidc", description = "Let users log in through an OpenID Connect provider.")
public final class OidcCommand {
  private static final List<Column> PROVIDER =
      List.of(
          Column.text("Issuer", "issuer"),
          Column.text("Client ID", "clientId"),
          Column.yesOrNo("Client secret", "hasClientSecret"));
  private static final List<Column> LINK =
      List.of(
          Column.text("User", "user"),
          Column.text("Address", "email"),
          Column.text("Subject", "subject"));

  @Spec CommandSpec spec;

  @Command(name = "set", description = "Set the provider. Another issuer ends all links.")
  void set(
      @Option(
              names = "--issuer",
              paramLabel = "URL",
              required = true,
              description = "Exactly as the provider gives it.")
          String issuer,
      @Option(
              names = "--client-id",
              paramLabel = "ID",
              required = true,
              description = "Sealgate's, at the provider.")
          String clientId,
      @Option(
              names = "--client-secret-file",
              paramLabel = "FILE",
              description = "Unless the client is public.")
          @Nullable Path secretFile) {
    print(
        PROVIDER,
        AdminClient.fromEnvironment()
            .put(
                "/oidc",
                JsonNodeFactory.instance
                    .objectNode()
                    .put("issuer", issuer)
                    .put("clientId", clientId)
                    .put(
                        "clientSecret",
                        secretFile == null ? null : UserFiles.secretIn(secretFile))));
  }

  @Command(name = "show", description = "Show the provider.")
  void show() {
    print(PROVIDER, AdminClient.fromEnvironment().get("/oidc"));
  }

  @Command(name = "remove", description = "Remove the provider, and all links.")
  void remove() {
    AdminClient api = AdminClient.fromEnvironment();
    JsonNode provider = api.get("/oidc");
    api.delete("/oidc");
    Terminal.of(spec).result(provider, () -> List.of("Removed the provider."));
  }

  @Command(name = "link", description = "Let a person log in as a user.")
  void link(
      @Mixin UserName user,
      @Option(
              names = "--email",
              paramLabel = "ADDRESS",
              description = "Whoever first comes with this verified address.")
          @Nullable String email,
      @Option(names = "--subject", paramLabel = "SUB", description = "The provider's id for them.")
          @Nullable String subject) {
    print(
        LINK,
        AdminClient.fromEnvironment()
            .put(
                path(user),
                JsonNodeFactory.instance.objectNode().put("email", email).put("subject", subject)));
  }

  @Command(name = "links", description = "List the links.")
  void links() {
    JsonNode links = AdminClient.fromEnvironment().get("/oidc/links");
    Terminal.of(spec).result(links, () -> Column.listing(LINK, links, "No links."));
  }

  @Command(name = "unlink", description = "Take that back, and end the user's logins.")
  void unlink(@Mixin UserName user) {
    AdminClient.fromEnvironment().delete(path(user));
    Terminal.of(spec)
        .result(
            JsonNodeFactory.instance.objectNode().put("user", user.name.text()),
            () -> List.of("Unlinked " + user.name.text() + "."));
  }

  private void print(List<Column> columns, JsonNode value) {
    Terminal.of(spec).result(value, () -> Column.details(columns, value));
  }

  private static String path(UserName user) {
    return "/oidc/links/" + user.name.escaped();
  }
}
