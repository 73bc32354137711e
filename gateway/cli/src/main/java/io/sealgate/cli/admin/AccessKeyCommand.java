package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate access-key}. */
@Command(name = "access-key", description = "Manage S3 access keys.")
public final class AccessKeyCommand {
  private static final List<Column> ISSUED =
      List.of(
          Column.text("User", "user"),
          Column.text("Access key ID", "accessKeyId"),
          Column.text("Secret access key", "secretAccessKey"),
          Column.time("Expires", "expiresAt"));
  private static final List<Column> LISTED =
      List.of(
          Column.text("Access key ID", "accessKeyId"),
          Column.time("Created", "createdAt"),
          Column.time("Last used", "lastUsedAt"),
          Column.time("Expires", "expiresAt"),
          Column.yesOrNo("Expired", "expired"));

  @Spec CommandSpec spec;

  @Command(name = "create", description = "Create an access key. Its secret is shown only once.")
  void create(@Mixin UserName user, @Mixin ExpiryOption expiry) {
    JsonNode key = AdminClient.fromEnvironment().post(path(user), expiry.request());
    Terminal.of(spec).result(key, () -> Column.details(ISSUED, key));
  }

  @Command(name = "list", description = "List a user's access keys.")
  void list(@Mixin UserName user) {
    JsonNode keys = AdminClient.fromEnvironment().get(path(user));
    Terminal.of(spec).result(keys, () -> Column.listing(LISTED, keys, "No access keys."));
  }

  @Command(name = "delete", description = "Delete an access key, at every gateway.")
  void delete(
      @Mixin UserName user,
      @Parameters(
              index = "1",
              paramLabel = "ID",
              converter = Name.Parser.class,
              description = "The access key ID.")
          Name id) {
    AdminClient.fromEnvironment().delete(path(user) + "/" + id.escaped());
    Terminal.of(spec)
        .result(
            JsonNodeFactory.instance
                .objectNode()
                .put("accessKeyId", id.text())
                .put("user", user.name.text()),
            () -> List.of("Deleted access key " + id.text() + "."));
  }

  private static String path(UserName user) {
    return user.path() + "/access-keys";
  }
}
