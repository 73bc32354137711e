package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code sealgate master-key}. */
@Command(name = "master-key", description = "Show, check, rotate and move the master key.")
public final class MasterKeyCommand {
  /** Whether to see the rewrapping through. */
  static final class Waiting {
    @Option(names = "--wait", description = "Return once every secret is under the new key.")
    boolean untilDone;
  }

  private static final String PATH = "/master-key";
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);
  private static final int POLLS_WITHOUT_PROGRESS = 60;

  private static final List<Column> KEY =
      List.of(
          Column.text("Generation", "generation"),
          Column.text("Provider", "provider"),
          Column.text("Type", "type"),
          Column.text("Fingerprint", "fingerprint"),
          Column.time("Created", "createdAt"),
          new Column(
              "Reference", "reference", id -> id.asString().isEmpty() ? "-" : id.asString()));

  private static final List<Column> SERVICE =
      List.of(
          Column.yesOrNo("Rewrapping", "rewrapping"),
          Column.text("Secrets left", "secretsLeft"),
          Column.text("Replicas", "replicas"),
          new Column("Providers", "providers", MasterKeyCommand::providerNames));

  @Spec CommandSpec spec;

  @Command(name = "show", description = "Show where the master key is, and the former ones.")
  void show(@Mixin Waiting waiting) throws InterruptedException {
    JsonNode status = await(waiting, AdminClient.fromEnvironment().get(PATH));
    Terminal.of(spec)
        .result(
            status,
            () -> {
              List<String> lines = details(status, "");
              lines.addAll(Column.listing(KEY, status.path("formerKeys"), "No former keys."));
              return lines;
            });
  }

  @Command(name = "check", description = "Open the master key, as the next start will have to.")
  void check() {
    JsonNode status = AdminClient.fromEnvironment().post(PATH + "/check", body());
    String sentence =
        "The provider %s opens the master key %s."
            .formatted(status.path("provider").asString(), status.path("fingerprint").asString());
    Terminal.of(spec).result(status, () -> List.of(sentence));
  }

  @Command(name = "rotate", description = "Replace the master key, at the same provider.")
  void rotate(@Mixin Waiting waiting) throws InterruptedException {
    printChange(await(waiting, AdminClient.fromEnvironment().post(PATH + "/rotate", body())));
  }

  @Command(name = "move", description = "Replace the master key with one at another provider.")
  void move(
      @Parameters(
              paramLabel = "PROVIDER",
              description = "file, or a name in the service's key-providers.conf.")
          String provider,
      @Mixin Waiting waiting)
      throws InterruptedException {
    JsonNode request = body().put("provider", provider);
    printChange(await(waiting, AdminClient.fromEnvironment().post(PATH + "/move", request)));
  }

  private JsonNode await(Waiting waiting, JsonNode first) throws InterruptedException {
    JsonNode status = first;
    int idlePolls = 0;
    while (waiting.untilDone && status.path("rewrapping").asBoolean()) {
      long left = status.path("secretsLeft").asLong();
      if (idlePolls == 0) {
        Terminal.of(spec).notice("Secrets left to rewrap: " + left);
      } else if (idlePolls == POLLS_WITHOUT_PROGRESS) {
        throw new CommandFailure(
            "the master key was changed, but rewrapping stands still; see the service's log.");
      }
      Thread.sleep(POLL_INTERVAL);
      status = AdminClient.fromEnvironment().get(PATH);
      idlePolls = status.path("secretsLeft").asLong() == left ? idlePolls + 1 : 0;
    }
    return status;
  }

  private void printChange(JsonNode status) {
    Terminal.of(spec)
        .result(
            status,
            () ->
                details(
                    status,
                    "",
                    "Back up the new master key. Older backups of the database need the former one."));
  }

  private static List<String> details(JsonNode status, String... ending) {
    List<String> lines =
        new ArrayList<>(
            Column.details(Stream.concat(KEY.stream(), SERVICE.stream()).toList(), status));
    lines.addAll(List.of(ending));
    return lines;
  }

  private static String providerNames(JsonNode providers) {
    return String.join(
        ", ", providers.valueStream().map(each -> each.path("name").asString()).toList());
  }

  private static ObjectNode body() {
    return JsonNodeFactory.instance.objectNode();
  }
}
