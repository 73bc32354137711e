package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import io.sealgate.settings.ByteSize;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code sealgate volume set}. */
@Command(name = "set", description = "Change a volume's settings, while clients go on using it.")
final class VolumeSetCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "NAME",
      converter = Name.Parser.class,
      description = "The volume's name.")
  Name name = new Name("");

  @Option(
      names = "--scheme",
      paramLabel = "SCHEME",
      description = "merkle, merkle-xts, entropy or compress. What is stored gets rewritten.")
  @Nullable String scheme;

  @Option(
      names = "--block-size",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "4KiB, 16KiB or 64KiB. What is stored gets rewritten.")
  @Nullable Long blockSizeBytes;

  @Option(
      names = "--size",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "A larger size for a block volume, at most 1PiB.")
  @Nullable Long sizeBytes;

  @Option(
      names = "--quota",
      paramLabel = "SIZE",
      converter = Quota.class,
      description =
          "For administrators: the most that a bucket may hold, old versions included, or none.")
  @Nullable Long quotaBytes;

  @Mixin PlaintextOptions plaintext = new PlaintextOptions();

  @Option(
      names = "--throttle",
      paramLabel = "RATE",
      converter = Throttle.class,
      description = "The most that rewrites may move, as in 64MiB/s (the default), or none.")
  @Nullable Long bytesPerSecond;

  @Option(names = "--wait", description = RewriteCommand.WAIT_HELP)
  boolean untilDone;

  @Override
  public void run() {
    ObjectNode change = change();
    if (change.isEmpty()) {
      throw new ParameterException(
          spec.commandLine(), "Name something to change, such as --scheme or --size.");
    }
    AdminClient api = AdminClient.fromEnvironment();
    JsonNode volume = api.patch(VolumeCommand.path(name), change);
    if (untilDone && volume.has("rewrite")) {
      JsonNode rewrite = RewriteProgress.await(api, name, Terminal.of(spec));
      print(((ObjectNode) volume).set("rewrite", rewrite));
      RewriteProgress.failIfDamaged(rewrite);
    } else {
      print(volume);
    }
  }

  private void print(JsonNode volume) {
    Terminal.of(spec).result(volume, () -> sentences(volume));
  }

  private ObjectNode change() {
    ObjectNode change = JsonNodeFactory.instance.objectNode();
    if (scheme != null) {
      change.put("scheme", scheme);
    }
    if (blockSizeBytes != null) {
      change.put("blockSizeBytes", blockSizeBytes);
    }
    if (sizeBytes != null) {
      change.put("sizeBytes", sizeBytes);
    }
    if (quotaBytes != null) {
      change.put("quotaBytes", quotaBytes);
    }
    plaintext.addTo(change);
    if (bytesPerSecond != null) {
      change.put("rewriteBytesPerSecond", bytesPerSecond);
    }
    return change;
  }

  private List<String> sentences(JsonNode volume) {
    List<String> sentences = new ArrayList<>();
    if (sizeBytes != null) {
      sentences.add("The volume %s has %s.".formatted(name.text(), ByteSize.format(sizeBytes)));
    }
    if (scheme != null || blockSizeBytes != null) {
      sentences.add(
          "The volume %s seals with %s, in blocks of %s."
              .formatted(
                  name.text(),
                  volume.path("scheme").asString(),
                  ByteSize.format(volume.path("blockSizeBytes").asLong())));
    }
    if (quotaBytes != null) {
      sentences.add(
          "The volume %s holds %s, and its quota is %s."
              .formatted(
                  name.text(),
                  ByteSize.format(volume.path("usedBytes").asLong()),
                  Quota.describe(volume.path("quotaBytes"))));
    }
    if (plaintext.areGiven()) {
      sentences.add(PlaintextOptions.sentence(volume));
    }
    if (bytesPerSecond != null) {
      sentences.add(
          "Rewrites of %s run %s."
              .formatted(name.text(), RewriteProgress.describeThrottle(bytesPerSecond)));
    }
    if (volume.has("rewrite") && (scheme != null || blockSizeBytes != null || untilDone)) {
      sentences.add(RewriteCommand.sentence(name, volume.path("rewrite")));
    }
    return sentences;
  }
}
