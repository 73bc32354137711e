package io.sealgate.it.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Another gateway on a deployment's metadata service and directory backend, with its own index. */
public final class SecondGateway implements AutoCloseable {
  private final Daemon daemon;
  private final Endpoint endpoint;
  private final int iscsiPort;

  public SecondGateway(Deployment deployment, Path folder, String... jvmOptions) {
    this(deployment, folder, deployment.data().resolve("trusted/tls/gateway"), jvmOptions);
  }

  public SecondGateway(Deployment deployment, Path folder, Path tlsFolder, String... jvmOptions) {
    Path readyFile = folder.resolve("ready.properties");
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of(jvmOptions));
    words.addAll(
        List.of(
            "-jar",
            Deployment.HOME.resolve("gateway/server/target/sealgate-gateway.jar").toString(),
            "--metadata=127.0.0.1:" + deployment.port("grpc"),
            "--metadata-tls-dir=" + tlsFolder,
            "--backend=" + deployment.backend().toUri(),
            "--index=" + folder.resolve("index"),
            "--s3-port=0",
            "--iscsi-port=0",
            "--ready-file=" + readyFile,
            "--exit-with-parent"));
    daemon = new Daemon(System.getenv(), words, folder.resolve("gateway.log"));
    daemon.awaitFile(readyFile);
    endpoint =
        deployment.endpoint().at("http://127.0.0.1:" + Deployment.property(readyFile, "s3Port"));
    iscsiPort = Integer.parseInt(Deployment.property(readyFile, "iscsiPort"));
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  public int iscsiPort() {
    return iscsiPort;
  }

  public ProcessMemory memory() {
    return new ProcessMemory(daemon.handle().pid());
  }

  @Override
  public void close() {
    daemon.stop();
  }
}
