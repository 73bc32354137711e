package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Client;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.SelfSigned;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Most clients frame and sign their bodies differently over HTTPS. */
@ExtendWith(Deployments.class)
class HttpsIT {
  @TempDir static Path temporary;
  private static SelfSigned certificate;
  private static Deployment deployment;
  private static SampleFolder folder;

  @BeforeAll
  static void start() throws Exception {
    certificate = SelfSigned.create(temporary);
    folder = SampleFolder.create(temporary.resolve("source"), 50);
    deployment = new Deployment(temporary).flags(certificate.flags());
    deployment.start();
  }

  @AfterAll
  static void stop() {
    deployment.close();
  }

  @ParameterizedTest
  @EnumSource
  @Tag("full")
  void clientKeepsAFolder(Client client) throws IOException {
    assertThat(deployment.endpoint().url()).startsWith("https://");
    Client.Session session =
        new Client.Session(deployment.endpoint(), temporary.resolve("home"), certificate.file());
    String bucket = "over-https-" + client;

    Client.RCLONE.run(session, "mkdir", "gate:" + bucket);
    client.upload(session, folder.root(), bucket);
    client.download(session, bucket, temporary.resolve(bucket));

    folder.assertCopiedTo(temporary.resolve(bucket));
  }

  @Test
  @Tag("full")
  void theDemoRunsAndTheServiceReachesTheGatewayByItsPinnedCertificate() throws Exception {
    deployment.json("volume", "create", "demo-logs");
    deployment.sealgate("demo").failedNaming("the demo did not make it");
    deployment.json("volume", "delete", "demo-logs");
    for (int run = 0; run < 2; run++) {
      assertThat(deployment.json("demo", "--for", "1s")).hasSize(4);
    }
    assertThat(deployment.json("volume", "advise", "demo-media").get("verdict").asString())
        .isEqualTo("change");

    Map<String, String> variables = deployment.clientEnv();
    HttpRequest download =
        HttpRequest.newBuilder(
                URI.create(
                    variables.get("SEALGATE_URL")
                        + "/api/v1/volumes/demo-logs/object?key=made-by-sealgate-demo.txt"))
            .header("Authorization", "Bearer " + variables.get("SEALGATE_TOKEN"))
            .build();
    try (HttpClient http =
        HttpClient.newBuilder().sslContext(certificate.trustingContext()).build()) {
      assertThat(http.send(download, HttpResponse.BodyHandlers.ofString()).body())
          .contains("written steadily");
    }
  }
}
