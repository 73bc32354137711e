package io.sealgate.cli.up;

import static java.util.Objects.requireNonNull;

import io.sealgate.cli.terminal.Terminal;
import io.sealgate.recovery.Verifier;
import io.sealgate.settings.ByteSize;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import io.sealgate.sharing.checkpoint.RecoveryOrder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** What {@code recover} says. */
final class RecoveryReport {
  private RecoveryReport() {}

  static String describe(CheckpointHead head) {
    return "checkpoint %s of %s"
        .formatted(head.number(), Instant.parse(head.takenAt()).truncatedTo(ChronoUnit.SECONDS));
  }

  static String numbers(List<CheckpointHead> heads) {
    return heads.stream()
        .map(head -> Long.toString(head.number()))
        .collect(Collectors.joining(", "));
  }

  /** To follow a failure, if the key that was given may be an older checkpoint's. */
  static String otherKeys(RecoveryOrder order, List<CheckpointHead> all) {
    String tried = order.head().masterKey().fingerprint();
    List<CheckpointHead> others =
        all.stream().filter(head -> !head.masterKey().fingerprint().equals(tried)).toList();
    return others.isEmpty() || order.escrowedKey() != null
        ? ""
        : " These are under another master key, and --checkpoint chooses one: %s."
            .formatted(numbers(others));
  }

  static void print(
      Terminal terminal,
      RecoverOptions options,
      CheckpointHead head,
      List<CheckpointHead> damaged,
      Optional<Verifier.Report> verified) {
    ObjectNode result =
        JsonNodeFactory.instance
            .objectNode()
            .put("deploymentId", head.deployment())
            .put("checkpoint", head.number())
            .put("takenAt", head.takenAt());
    damaged.stream()
        .map(CheckpointHead::number)
        .forEach(result.putArray("damagedCheckpoints")::add);
    verified.ifPresent(
        report -> result.setAll(JsonMapper.shared().<ObjectNode>valueToTree(report)));
    terminal.result(
        result,
        () ->
            verified
                .map(report -> rehearsed(head, report))
                .orElseGet(() -> recovered(head, options)));
  }

  private static List<String> rehearsed(CheckpointHead head, Verifier.Report report) {
    List<String> lines = new ArrayList<>();
    report
        .damaged()
        .forEach(damage ->
            lines.add(
                "Damaged: %s %s (%s)".formatted(damage.volume(), damage.file(), damage.cause())));
    report
        .unverifiedVolumes()
        .forEach(name -> lines.add("Not read, since it is end to end: " + name));
    lines.add(
        "Rehearsed %s. Volumes: %s. Files: %s, of which damaged: %s. Verified: %s. Nothing was changed."
            .formatted(
                describe(head),
                report.volumes(),
                report.files(),
                report.damagedCount(),
                ByteSize.format(report.verifiedBytes())));
    return lines;
  }

  private static List<String> recovered(CheckpointHead head, RecoverOptions options) {
    List<String> lines = new ArrayList<>(List.of("Recovered " + describe(head) + "."));
    DataFolder folder = new DataFolder(requireNonNull(options.data));
    if (!options.shares.isEmpty()) {
      lines.add("The new master key is in " + folder.masterKey() + "; back it up.");
    }
    if (options.databaseUrl != null) {
      lines.add(
          "Make sure that the old deployment has stopped, and start the services on that database.");
      return lines;
    }
    StringBuilder up = new StringBuilder("  sealgate up --data " + quoted(folder.root()));
    options.backends.forEach(url -> up.append(" --backend ").append(quoted(url)));
    if (options.keyProviders != null) {
      up.append(" --key-providers ").append(quoted(options.keyProviders));
    }
    lines.addAll(List.of("Make sure that the old deployment has stopped, and run:", up.toString()));
    return lines;
  }

  private static String quoted(Object word) {
    return ClientEnv.quote(word.toString());
  }
}
