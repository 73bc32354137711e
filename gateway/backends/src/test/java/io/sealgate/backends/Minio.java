package io.sealgate.backends;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A real MinIO on loopback. The integration tests use it too. */
public final class Minio implements AutoCloseable {
  private static final String ACCESS_KEY = "backend-user";

  private final String secretKey = UUID.randomUUID().toString();
  private final Path folder;
  private final int port;
  private final S3Client client;
  private Process process;

  public Minio(Path folder) throws IOException, InterruptedException {
    this.folder = Files.createDirectories(folder);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    client =
        S3Client.builder()
            .endpointOverride(endpoint())
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .credentialsProvider(
                StaticCredentialsProvider.create(AwsBasicCredentials.create(ACCESS_KEY, secretKey)))
            .build();
    start();
  }

  /** Starts the server, again after {@link #kill}, on the same port and with the same data. */
  public void start() throws IOException, InterruptedException {
    Path log = folder.resolve("minio.log");
    ProcessBuilder builder =
        new ProcessBuilder(
                "minio",
                "server",
                "--quiet",
                "--address",
                "127.0.0.1:" + port,
                folder.resolve("data").toString())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()));
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "HOME",
                folder.toString(),
                "MINIO_ROOT_USER",
                ACCESS_KEY,
                "MINIO_ROOT_PASSWORD",
                secretKey,
                "MINIO_UPDATE",
                "off",
                "MINIO_BROWSER",
                "off"));
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new IOException("This test needs minio on PATH; ./sealgate test puts it there.", e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    Instant deadline = Instant.now().plusSeconds(120);
    while (!answers()) {
      if (!process.isAlive() || Instant.now().isAfter(deadline)) {
        kill();
        throw new IOException("MinIO did not start:\n" + Files.readString(log));
      }
      Thread.sleep(Duration.ofMillis(100));
    }
  }

  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  public ProcessHandle process() {
    return process.toHandle();
  }

  public S3Client client() {
    return client;
  }

  /** The backend URL of {@code bucket} or {@code bucket/prefix}. */
  public String url(String bucketAndPrefix) {
    return "s3://" + bucketAndPrefix + "?endpoint=" + endpoint();
  }

  /** The variables that hold the credentials for {@link #url}. */
  public Map<String, String> environment() {
    return Map.of(
        "SEALGATE_BACKEND_ACCESS_KEY", ACCESS_KEY, "SEALGATE_BACKEND_SECRET_KEY", secretKey);
  }

  @Override
  public void close() {
    client.close();
    kill();
  }

  private URI endpoint() {
    return URI.create("http://127.0.0.1:" + port);
  }

  private boolean answers() {
    try {
      client.listBuckets();
      return true;
    } catch (SdkException e) {
      return false;
    }
  }
}
