package io.sealgate.it.harness;

import java.nio.file.Path;
import java.util.List;

/** Another gateway on a deployment's metadata service and directory backend, with its own index. */
public final class SecondGateway implements AutoCloseable {
  private final Program program;
  private final Endpoint endpoint;

  public SecondGateway(Deployment deployment, Path folder, String... jvmOptions) {
    this(deployment, folder, deployment.data().resolve("trusted/tls/gateway"), jvmOptions);
  }

  public SecondGateway(Deployment deployment, Path folder, Path tlsFolder, String... jvmOptions) {
    List<String> arguments =
        List.of(
            "--metadata=127.0.0.1:" + deployment.port("grpc"),
            "--metadata-tls-dir=" + tlsFolder,
            "--monitor-port=0",
            "--backend=" + deployment.backend().toUri());
    program = Program.gateway(folder, List.of(jvmOptions), arguments).awaitReady();
    endpoint = deployment.endpoint().at("http://127.0.0.1:" + program.port("s3"));
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  public int iscsiPort() {
    return program.port("iscsi");
  }

  public ProcessMemory memory() {
    return new ProcessMemory(program.process().pid());
  }

  public String metrics() {
    return program.monitor("/metrics");
  }

  public void signal(String signal) {
    Signals.send(signal, List.of(program.process()));
  }

  public String log() {
    return program.log();
  }

  @Override
  public void close() {
    program.stop();
  }
}
