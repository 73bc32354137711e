package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

/** The default master key, through the command line. */
@ExtendWith(Deployments.class)
class MasterKeyIT {
  @Test
  void rotationReplacesTheKeyFileAndRewritesNoData(Deployment gate) throws IOException {
    Path file = gate.data().resolve("trusted/master.key");
    String oldKey = Files.readString(file);
    String before = gate.admin().get("/master-key").get("fingerprint").asString();
    byte[] content = Content.RANDOM.bytes(100_000, 1);
    try (Bucket bucket = gate.endpoint().bucket("master-key").create()) {
      bucket.put("kept", content);
      Path blob = gate.blobsOf(bucket.name(), "kept").getLast();
      byte[] stored = Files.readAllBytes(blob);

      JsonNode rotated = gate.json("master-key", "rotate", "--wait");

      assertThat(rotated.get("rewrapping").asBoolean()).isFalse();
      assertThat(gate.sealgate("master-key", "show").succeeded().out())
          .containsSubsequence(
              "Fingerprint:", rotated.get("fingerprint").asString(), "FINGERPRINT", before);
      assertThat(file).content().hasLineCount(1).isNotEqualTo(oldKey);
      assertThat(file.resolveSibling("master.key.retired-" + before)).hasContent(oldKey);
      assertThat(blob).hasBinaryContent(stored);
      bucket.assertHolds("kept", content);
    }
  }
}
