package io.sealgate.cli.admin;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The options of {@code volume create} and {@code volume set} that choose a plaintext policy. */
final class PlaintextOptions {
  @Option(
      names = "--plaintext",
      paramLabel = "POLICY",
      description =
          "Which decrypted blocks may stay in a gateway's memory: always-seal (none, as for a new"
              + " volume), keep (all that fit) or reuse (those that are expected again soon).")
  @Nullable String policy;

  @Option(
      names = "--preset",
      paramLabel = "PRESET",
      description =
          "For reuse: performance keeps doubtful blocks; security, the default, does not.")
  @Nullable String preset;

  @Option(
      names = "--reuse-threshold",
      paramLabel = "REQUESTS",
      description =
          "For reuse: how many requests a block may wait for its next use. By default 512 under"
              + " security, and 4096 under performance.")
  @Nullable Long thresholdRequests;

  boolean areGiven() {
    return policy != null || preset != null || thresholdRequests != null;
  }

  void addTo(ObjectNode request) {
    if (policy != null) {
      request.put("plaintext", policy);
    }
    if (preset != null) {
      request.put("preset", preset);
    }
    if (thresholdRequests != null) {
      request.put("reuseThreshold", thresholdRequests);
    }
  }

  static String sentence(JsonNode volume) {
    String kept =
        switch (volume.path("plaintext").asString()) {
          case "keep" -> "keeps decrypted blocks until the memory limit evicts them";
          case "reuse" ->
              "keeps decrypted blocks that are expected again within %d requests (preset %s)"
                  .formatted(
                      volume.path("reuseThreshold").asLong(), volume.path("preset").asString());
          default -> "keeps no decrypted blocks";
        };
    String doubt =
        volume.path("gatewaysConfirmed").asBoolean()
            ? ""
            : " But a gateway did not confirm it, and may still hold plaintext; repeat this to ask again.";
    return "The volume %s %s.%s".formatted(volume.path("name").asString(), kept, doubt);
  }
}
