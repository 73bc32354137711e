package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** {@code sealgate volume advise}. */
@Command(
    name = "advise",
    description = "Recommend a scheme, a block size and reuse thresholds, from a volume's traffic.")
final class VolumeAdviseCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "NAME",
      converter = Name.Parser.class,
      description = "The volume's name.")
  Name name = new Name("");

  @Mixin AdviceGoal goal = new AdviceGoal();

  @Option(names = "--curve", description = "Show the trade-off at every reuse threshold.")
  boolean curve;

  @Override
  public void run() {
    JsonNode advice =
        AdminClient.fromEnvironment()
            .get(VolumeCommand.path(name) + "/advice?goal=" + goal.label());
    Terminal terminal = Terminal.of(spec);
    if (!advice.path("complete").asBoolean(true)) {
      terminal.notice("A gateway did not answer in time, so its latest requests may be missing.");
    }
    terminal.result(advice, () -> lines(advice));
  }

  private List<String> lines(JsonNode advice) {
    String set = "sealgate volume set " + name.text();
    boolean change = advice.path("verdict").asString("").equals("change");
    List<String> lines =
        new ArrayList<>(
            AdviceText.scheme(
                advice, change ? List.of(set + " " + AdviceText.options(advice)) : List.of()));
    lines.addAll(AdviceText.plaintext(advice, set, curve));
    return lines;
  }
}
