package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate access-key}. */
@Command(name = "access-key", description = "Create S3 access keys.")
public final class AccessKeyCommand {
  private static final List<Column> KEY =
      List.of(
          Column.text("User", "user"),
          Column.text("Access key ID", "accessKeyId"),
          Column.text("Secret access key", "secretAccessKey"));

  @Spec CommandSpec spec;

  @Command(name = "create", description = "Create an access key. Its secret is shown only once.")
  void create(
      @Parameters(paramLabel = "USER", converter = Name.Parser.class, description = "Its owner.")
          Name user) {
    JsonNode key =
        AdminClient.fromEnvironment()
            .post(
                "/users/" + user.escaped() + "/access-keys", JsonNodeFactory.instance.objectNode());
    Terminal.of(spec).result(key, () -> Column.details(KEY, key));
  }
}
