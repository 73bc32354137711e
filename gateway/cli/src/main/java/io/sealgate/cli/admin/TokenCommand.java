package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate token}. */
@Command(name = "token", description = "Manage tokens for the admin API.")
public final class TokenCommand {
  private static final List<Column> ISSUED =
      List.of(
          Column.text("User", "user"),
          Column.text("ID", "id"),
          Column.text("Label", "label"),
          Column.text("Token", "token"),
          Column.time("Expires", "expiresAt"));
  private static final List<Column> LISTED =
      List.of(
          Column.text("ID", "id"),
          Column.time("Created", "createdAt"),
          Column.time("Last used", "lastUsedAt"),
          Column.time("Expires", "expiresAt"),
          Column.yesOrNo("Expired", "expired"),
          Column.yesOrNo("Login", "fromLogin"),
          Column.text("Label", "label"));

  @Spec CommandSpec spec;

  @Command(name = "create", description = "Create a token. It is shown only once.")
  void create(
      @Mixin UserName user,
      @Mixin ExpiryOption expiry,
      @Option(names = "--label", paramLabel = "TEXT", description = "What it is for.")
          @Nullable String label) {
    JsonNode token =
        AdminClient.fromEnvironment().post(path(user), expiry.request().put("label", label));
    Terminal.of(spec).result(token, () -> Column.details(ISSUED, token));
  }

  @Command(name = "list", description = "List a user's tokens and logins.")
  void list(@Mixin UserName user) {
    JsonNode tokens = AdminClient.fromEnvironment().get(path(user));
    Terminal.of(spec).result(tokens, () -> Column.listing(LISTED, tokens, "No tokens."));
  }

  @Command(name = "delete", description = "Delete a token, or end a login.")
  void delete(
      @Mixin UserName user,
      @Parameters(
              index = "1",
              paramLabel = "ID",
              converter = Name.Parser.class,
              description = "The ID that list shows.")
          Name id) {
    AdminClient.fromEnvironment().delete(path(user) + "/" + id.escaped());
    Terminal.of(spec)
        .result(
            JsonNodeFactory.instance
                .objectNode()
                .put("id", id.text())
                .put("user", user.name.text()),
            () -> List.of("Deleted token " + id.text() + "."));
  }

  private static String path(UserName user) {
    return user.path() + "/tokens";
  }
}
