package io.sealgate.metadata.volumes;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.PlaintextPolicy;
import io.sealgate.contract.PlaintextPolicy.Mode;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestVolume;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PlaintextSettingsTest {
  private static final String VOLUMES = "/api/v1/volumes";

  private final AdminClient admin = SERVICE.admin();
  private final TestVolume volume = SERVICE.newVolume();

  @Test
  void aNewVolumeKeepsNothingUnlessAsked() {
    assertThat(words(admin.get(volume.path()))).isEqualTo("always-seal");
    String asked = "{'name':'reusing','plaintext':'reuse','preset':'performance'}";
    assertThat(words(admin.post(VOLUMES, asked))).isEqualTo("reuse performance 4096");
    assertThat(words(admin.get(VOLUMES + "/reusing"))).isEqualTo("reuse performance 4096");
  }

  @Test
  void whatIsLeftOutStaysExceptThatAPresetBringsItsThreshold() {
    assertThat(set("{'plaintext':'reuse'}")).isEqualTo("reuse security 512");
    assertThat(set("{'reuseThreshold':77}")).isEqualTo("reuse security 77");
    assertThat(set("{'plaintext':'reuse','preset':'security'}")).isEqualTo("reuse security 77");
    assertThat(set("{'preset':'performance'}")).isEqualTo("reuse performance 4096");
    assertThat(set("{'plaintext':'reuse','reuseThreshold':9}")).isEqualTo("reuse performance 9");
    assertThat(volume.lookup("key").getVolume().getPlaintext())
        .extracting(PlaintextPolicy::getMode, PlaintextPolicy::getThresholdRequests)
        .containsExactly(Mode.REUSE_PERFORMANCE, 9L);
    assertThat(set("{'plaintext':'keep'}")).isEqualTo("keep");
    assertThat(set("{'plaintext':'always-seal'}")).isEqualTo("always-seal");
  }

  @Test
  void badChoicesChangeNothing() {
    refused("{'plaintext':'never'}", "always-seal, keep or reuse");
    refused("{'plaintext':'reuse','preset':'fast'}", "performance or security");
    refused("{'plaintext':'reuse','reuseThreshold':-1}", "from 0 to");
    refused("{'plaintext':'reuse','reuseThreshold':1073741825}", "from 0 to");
    refused("{'plaintext':'keep','preset':'security'}", "Only the plaintext policy reuse");
    refused("{'reuseThreshold':5}", "Only the plaintext policy reuse");
    refused("{'plaintext':'keep','scheme':'rot13'}", "scheme");
    assertThat(words(admin.get(volume.path()))).isEqualTo("always-seal");
    admin.post(VOLUMES, "{'name':'unmade','plaintext':''}").assertProblem(400, "plaintext");
  }

  private String set(String change) {
    return words(admin.patch(volume.path(), change));
  }

  private void refused(String change, String reason) {
    admin.patch(volume.path(), change).assertProblem(400, reason);
  }

  private static String words(AdminClient.Reply reply) {
    reply.assertDone();
    JsonNode json = reply.json();
    return String.join(
            " ",
            json.path("plaintext").asString(),
            json.path("preset").asString(),
            json.path("reuseThreshold").asString())
        .strip();
  }
}
