package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate incarnation}. */
@Command(
    name = "incarnation",
    description = "See the recoveries and accepted rollbacks, and free what they left behind.")
public final class IncarnationCommand {
  private static final List<Column> LISTED =
      List.of(
          Column.text("Number", "number"),
          Column.text("Cause", "cause"),
          Column.time("Began", "beganAt"),
          Column.yesOrNo("Preserved", "preserved"));

  @Spec CommandSpec spec;

  @Command(name = "list", description = "List them, the present one last.")
  void list() {
    print(AdminClient.fromEnvironment().get("/incarnations"));
  }

  @Command(
      name = "release",
      description =
          "Let gc delete what only earlier ones needed. There is no way back to them after it.")
  void release() {
    print(
        AdminClient.fromEnvironment()
            .post("/incarnations/release", JsonNodeFactory.instance.objectNode()));
  }

  private void print(JsonNode incarnations) {
    Terminal.of(spec).result(incarnations, () -> Column.listing(LISTED, incarnations, ""));
  }
}
