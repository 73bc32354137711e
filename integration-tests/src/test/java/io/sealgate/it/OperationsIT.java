package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Fleet;
import io.sealgate.it.harness.Host;
import io.sealgate.it.harness.Postgres;
import io.sealgate.it.harness.Program;
import io.sealgate.it.harness.Wait;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.S3Client;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a monitoring system and an operator see of the services. */
class OperationsIT {
  private static final String TELLTALE = "telltale";

  @TempDir static Path folder;
  private static Postgres postgres;
  private static Fleet fleet;
  private static Program metadata;
  private static Program gateway;

  @BeforeAll
  static void startBeforePostgres() throws IOException {
    postgres = new Postgres(folder.resolve("postgres")).create();
    fleet = new Fleet(folder, postgres);
    int monitor = Postgres.freePort();
    metadata =
        fleet.metadata(
            "--sealgate.monitor-port=" + monitor,
            "--sealgate.log-format=json",
            "--sealgate.log-requests=true");
    Wait.until("it waits", () -> metadata.log().contains("Waiting for PostgreSQL"));
    assertThat(Program.monitorAt(monitor, "/livez")).isEqualTo("alive\n");
    assertThat(Program.monitorAt(monitor, "/readyz")).contains("waiting for PostgreSQL");

    postgres.start();
    gateway =
        fleet.gateway(metadata.awaitReady(), "--log-format=json", "--log-requests").awaitReady();
  }

  @AfterAll
  static void stop() {
    fleet.close();
    postgres.close();
  }

  @Test
  @Tag("full")
  void bothAreReadyOnlyWhilePostgresAnswers() {
    Wait.until("both are ready", OperationsIT::areBothReady);

    postgres.kill();
    try {
      Wait.until(
          "the service is not",
          () -> metadata.monitor("/readyz").contains("PostgreSQL does not answer"));
      Wait.until(
          "nor is the gateway", () -> gateway.monitor("/readyz").contains("does not answer"));
      assertThat(metadata.monitor("/metrics"))
          .contains("sealgate_database_up 0.0", "sealgate_ready 0.0");
      assertThat(gateway.monitor("/metrics"))
          .containsPattern("call_failures_total.code=.UNAVAILABLE.. [1-9]");
      Command doctor = doctor();
      assertThat(doctor.status()).isEqualTo(1);
      assertThat(doctor.out()).contains("FAILURE", "PostgreSQL is not available", "Fix: ");
    } finally {
      postgres.start();
    }
    Wait.until("both are ready again", OperationsIT::areBothReady);
  }

  private static boolean areBothReady() {
    return (metadata.monitor("/readyz") + gateway.monitor("/readyz")).equals("ready\nready\n");
  }

  @Test
  void theMetricsThatAlertsAndTheDashboardUseExistAndNameNothing() throws IOException {
    try (Bucket bucket = Fleet.endpoint(metadata, gateway).bucket(TELLTALE + "-objects").create();
        Host host =
            Host.logIn(
                Disk.Access.in(metadata.admin().createDisk(TELLTALE + "-disk", MIB)), "host")) {
      bucket.put(TELLTALE, new byte[1000]);
      bucket.get(TELLTALE);
      host.write(0, new byte[4 * KIB]).good();
      metadata.admin().get("/volumes/" + bucket.name());
      Wait.untilAsserted(() ->
          assertThat(gateway.monitor("/metrics"))
              .contains(
                  "sealgate_backend_up{backend=\"1\"} 1.0",
                  "sealgate_attached_volumes 1.0",
                  "sealgate_block_bytes_total{operation=\"write\"} 4096.0",
                  "sealgate_s3_requests_seconds_count{operation=\"get_object\",status=\"200\"} 1"));
    }

    String metrics = gateway.monitor("/metrics") + metadata.monitor("/metrics");
    assertThat(metrics)
        .contains("route=\"GET /api/v1/volumes/{name}\"", "sealgate_answering_gateways 1.0")
        .doesNotContain(TELLTALE);
    assertThat(metadata.log() + gateway.log()).doesNotContain(TELLTALE);
    Path files = Deployment.HOME.resolve("helm/sealgate/files");
    List<String> used =
        Pattern.compile("\\b(sealgate|jvm|process)_\\w+")
            .matcher(
                Files.readString(files.resolve("alerts.yaml"))
                    + Files.readString(files.resolve("dashboard.json")))
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
    assertThat(used)
        .hasSizeGreaterThan(15)
        .allSatisfy(name -> assertThat(metrics).as(name).containsPattern("(?m)^" + name + "[ {]"));
  }

  @Test
  void everyLogLineIsJsonAndARequestsLineHasItsId() throws Exception {
    String s3Id;
    try (S3Client s3 = Fleet.endpoint(metadata, gateway).client()) {
      s3Id = s3.listBuckets().responseMetadata().requestId();
    }
    String apiId =
        URI.create(metadata.admin().url() + "/api/v1/volumes")
            .toURL()
            .openConnection()
            .getHeaderField("X-Request-Id");

    Wait.untilAsserted(() -> {
      assertThat(messagesOf(gateway, s3Id)).singleElement().asString().contains("list_buckets 200");
      assertThat(messagesOf(metadata, apiId)).singleElement().asString().contains(" 401 ");
    });
  }

  private static List<String> messagesOf(Program program, String requestId) {
    return program
        .log()
        .lines()
        .map(line -> JsonMapper.shared().readTree(line))
        .filter(line -> line.path("http.request.id").asString().equals(requestId))
        .map(line -> line.get("message").asString())
        .toList();
  }

  @Test
  void theDoctorPassesAHealthyDeploymentAndNamesAMissingKey() throws IOException {
    JsonNode findings = doctor("--json", "--write", "--connect").succeeded().json();
    assertThat(findings.valueStream().filter(each -> !each.get("status").asString().equals("ok")))
        .extracting(each -> each.get("check").asString())
        .containsExactly("escrow", "recovery kit");
    assertThat(findings.findValuesAsString("check")).contains("round trip", "addresses", "backend");
    assertThat(metadata.admin().get("/volumes").toString()).doesNotContain("doctor-");

    Path away = Files.move(folder.resolve("master.key"), folder.resolve("away.key"));
    Command ill = doctor();
    Files.move(away, folder.resolve("master.key"));

    assertThat(ill.status()).isEqualTo(1);
    assertThat(ill.out())
        .containsPattern("FAILURE +master key .*master.key")
        .contains("before any restart");
  }

  private static Command doctor(String... options) {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putAll(
        Map.of(
            "SEALGATE_URL",
            metadata.admin().url(),
            "SEALGATE_TOKEN",
            metadata.admin().token(),
            "SEALGATE_NO_BUILD",
            "1"));
    return Command.run(
        environment,
        Stream.concat(Stream.of(Deployment.HOME + "/sealgate", "doctor"), Stream.of(options))
            .toList());
  }
}
