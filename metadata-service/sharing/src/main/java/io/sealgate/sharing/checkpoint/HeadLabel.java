package io.sealgate.sharing.checkpoint;

import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a checkpoint's head says in every format, so that a later release's head still shows a
 * rollback.
 *
 * @param writer of its pieces, in hex
 */
public record HeadLabel(int incarnation, long number, String takenAt, String writer) {
  /** Empty unless it is a head that the kit's deployment signed. */
  public static Optional<HeadLabel> of(byte[] blob, RecoveryKit kit) {
    return HeadSigner.contentOf(blob, kit).flatMap(json -> parse(json, kit));
  }

  private static Optional<HeadLabel> parse(String json, RecoveryKit kit) {
    try {
      JsonNode fields = JsonMapper.shared().readTree(json);
      if (!fields.path("deployment").asString().equals(kit.deploymentId())) {
        return Optional.empty();
      }
      return Optional.of(
          new HeadLabel(
              fields.path("incarnation").asInt(),
              fields.path("number").asLong(),
              fields.path("takenAt").asString(),
              fields.path("pieces").path("writer").asString()));
    } catch (JacksonException malformed) {
      return Optional.empty();
    }
  }
}
