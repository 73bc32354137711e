package io.sealgate.it.harness;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Another metadata service beside that of a running deployment, with the same files. */
public final class SecondReplica implements AutoCloseable {
  private final Daemon daemon;
  private final Path ready;

  public SecondReplica(
      Deployment deployment, Path folder, Path keyProviders, Map<String, String> variables) {
    Path trusted = deployment.data().resolve("trusted");
    Map<String, String> environment = new HashMap<>(variables);
    environment.put(
        "SPRING_DATASOURCE_PASSWORD", Command.text(trusted.resolve("postgres.password")).strip());
    ready = folder.resolve("ready");
    daemon =
        new Daemon(
            environment,
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Deployment.HOME + "/metadata-service/server/target/sealgate-metadata-service.jar",
                "--spring.datasource.url=jdbc:postgresql://127.0.0.1:%d/sealgate"
                    .formatted(deployment.port("postgres")),
                "--spring.datasource.username=sealgate",
                "--server.port=0",
                "--sealgate.grpc-port=0",
                "--sealgate.tls-dir=" + trusted.resolve("tls/metadata"),
                "--sealgate.master-key-file=" + trusted.resolve("master.key"),
                "--sealgate.key-providers-file=" + keyProviders,
                "--sealgate.ready-file=" + ready),
            folder.resolve("log"));
    daemon.awaitFile(ready);
  }

  public Admin admin() {
    return new Admin(
        "http://127.0.0.1:" + Deployment.property(ready, "adminPort"),
        Deployment.property(ready, "token"));
  }

  @Override
  public void close() {
    daemon.kill();
  }
}
