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

/** {@code sealgate group}. */
@Command(name = "group", description = "Manage groups of users, to which volumes can be granted.")
public final class GroupCommand {
  private static final List<Column> GROUP =
      List.of(
          Column.text("Name", "name"),
          Column.time("Created", "createdAt"),
          Column.names("Members", "members"));

  static final class GroupName {
    @Parameters(
        index = "0",
        paramLabel = "GROUP",
        converter = Name.Parser.class,
        description = "The group's name.")
    Name name = new Name("");

    String path() {
      return "/groups/" + name.escaped();
    }
  }

  @Spec CommandSpec spec;

  @Command(name = "create", description = "Create a group.")
  void create(@Parameters(paramLabel = "NAME", description = "The group's name.") String name) {
    print(
        AdminClient.fromEnvironment()
            .post("/groups", JsonNodeFactory.instance.objectNode().put("name", name)));
  }

  @Command(name = "list", description = "List the groups.")
  void list() {
    JsonNode groups = AdminClient.fromEnvironment().get("/groups");
    Terminal.of(spec).result(groups, () -> Column.listing(GROUP, groups, "No groups."));
  }

  @Command(name = "show", description = "Show a group.")
  void show(@Mixin GroupName group) {
    print(AdminClient.fromEnvironment().get(group.path()));
  }

  @Command(name = "add", description = "Add a user to a group.")
  void add(
      @Mixin GroupName group,
      @Parameters(
              index = "1",
              paramLabel = "USER",
              converter = Name.Parser.class,
              description = "Who joins.")
          Name user) {
    print(
        AdminClient.fromEnvironment()
            .put(
                group.path() + "/members/" + user.escaped(),
                JsonNodeFactory.instance.objectNode()));
  }

  @Command(name = "remove", description = "Take a user out of a group.")
  void remove(
      @Mixin GroupName group,
      @Parameters(
              index = "1",
              paramLabel = "USER",
              converter = Name.Parser.class,
              description = "Who leaves.")
          Name user) {
    print(AdminClient.fromEnvironment().delete(group.path() + "/members/" + user.escaped()));
  }

  @Command(name = "delete", description = "Delete a group and its grants.")
  void delete(@Mixin GroupName group) {
    AdminClient api = AdminClient.fromEnvironment();
    JsonNode before = api.get(group.path());
    api.delete(group.path());
    Terminal.of(spec).result(before, () -> List.of("Deleted group " + group.name.text() + "."));
  }

  private void print(JsonNode group) {
    Terminal.of(spec).result(group, () -> Column.details(GROUP, group));
  }
}
