package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate rollback}. */
@Command(
    name = "rollback",
    description = "See whether the database has gone back in time, and accept that.")
public final class RollbackCommand {
  private static final List<Column> STATUS =
      List.of(
          Column.yesOrNo("Rolled back", "rolledBack"),
          Column.text("Evidence", "evidence"),
          Column.time("Noticed", "noticedAt"),
          Column.text("Incarnation", "incarnation"));

  @Spec CommandSpec spec;

  @Command(name = "show", description = "Show the evidence. The exit status is 1 if there is any.")
  int show() {
    return print(AdminClient.fromEnvironment().get("/rollback"));
  }

  @Command(
      name = "accept",
      description = "Go on from the database's state, as a new incarnation. Later writes are lost.")
  int accept() {
    return print(
        AdminClient.fromEnvironment()
            .post("/rollback/accept", JsonNodeFactory.instance.objectNode()));
  }

  private int print(JsonNode status) {
    Terminal.of(spec).result(status, () -> Column.details(STATUS, status));
    return status.path("rolledBack").asBoolean() ? ExitCode.SOFTWARE : ExitCode.OK;
  }
}
