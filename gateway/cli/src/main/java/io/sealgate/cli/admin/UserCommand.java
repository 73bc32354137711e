package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate user}. */
@Command(name = "user", description = "Create and list users.")
public final class UserCommand {
  private static final List<Column> USER =
      List.of(
          Column.text("Name", "name"),
          Column.yesOrNo("Administrator", "administrator"),
          Column.yesOrNo("Creates volumes", "canCreateVolumes"),
          Column.time("Created", "createdAt"));

  @Spec CommandSpec spec;

  @Command(name = "create", description = "Create a user.")
  void create(
      @Parameters(paramLabel = "NAME", description = "The user's name.") String name,
      @Option(names = "--can-create-volumes", description = "Let the user create buckets over S3.")
          boolean canCreateVolumes) {
    JsonNode request =
        JsonNodeFactory.instance
            .objectNode()
            .put("name", name)
            .put("canCreateVolumes", canCreateVolumes);
    JsonNode user = AdminClient.fromEnvironment().post("/users", request);
    Terminal.of(spec).result(user, () -> Column.details(USER, user));
  }

  @Command(name = "list", description = "List the users.")
  void list() {
    JsonNode users = AdminClient.fromEnvironment().get("/users");
    Terminal.of(spec).result(users, () -> Column.listing(USER, users, "No users."));
  }
}
