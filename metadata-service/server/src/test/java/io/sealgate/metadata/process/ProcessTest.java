package io.sealgate.metadata.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.sealgate.metadata.MetadataService;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.PrivatePostgres;
import io.sealgate.metadata.testing.Shared;
import io.sealgate.metadata.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The service as its own process. */
class ProcessTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @TempDir Path folder;
  private Process process;

  @AfterEach
  void endProcess() {
    process.destroyForcibly();
  }

  @Test
  @Tag("full")
  void waitsForPostgresThenServesUntilItsParentGoes() throws Exception {
    try (PrivatePostgres postgres = new PrivatePostgres();
        Site site = new Site(postgres)) {
      postgres.crash();
      launch(site, Map.of("sealgate.exit-with-parent", "true"));
      await().atMost(PATIENCE).until(() -> output("out").contains("Waiting for PostgreSQL"));
      postgres.start();
      await().atMost(PATIENCE).until(() -> Files.exists(site.readyFile()));

      Properties ready = site.readReadyFile();
      AdminClient admin =
          new AdminClient(ready.getProperty("adminPort"), "Bearer " + ready.getProperty("token"));
      assertThat(admin.get("/api/v1/volumes").body()).isEqualTo("[]");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(site.readyFile())))
          .isEqualTo("rw-------");

      process.getOutputStream().close();
      assertThat(exitStatus()).isZero();
      assertThat(output("out") + output("err"))
          .doesNotContain(ready.getProperty("token"), ready.getProperty("secretAccessKey"));
    }
  }

  @Test
  void failedStartEndsWithOneErrorLine() throws Exception {
    try (Site site = new Site(Shared.POSTGRES)) {
      Files.writeString(site.masterKeyFile(), "garbled");
      launch(site, Map.of());

      assertThat(exitStatus()).isEqualTo(1);
      assertThat(output("err").lines().toList().getLast()).startsWith("error: The master key file");
      assertThat(output("out")).isEmpty();
    }
  }

  private void launch(Site site, Map<String, String> changes) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    command.add(MetadataService.class.getName());
    command.addAll(site.arguments(changes));
    process =
        new ProcessBuilder(command)
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile())
            .start();
  }

  private int exitStatus() throws InterruptedException {
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    return process.exitValue();
  }

  private String output(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }
}
