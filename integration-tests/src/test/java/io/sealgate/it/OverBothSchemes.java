package io.sealgate.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.clients.JavaSdk;
import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Client.Session;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.SelfSigned;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * Runs each test against a deployment that speaks HTTP and one that speaks HTTPS, since most
 * clients frame and sign their bodies differently. Each test has an empty bucket and a home folder.
 */
@ParameterizedClass(name = "TLS {0}")
@ValueSource(booleans = {false, true})
@ExtendWith(Deployments.class)
abstract class OverBothSchemes {
  @TempDir static Path deployments;
  static SelfSigned certificate;
  private static Deployment deployment;

  @Parameter boolean tls;
  @TempDir Path temporary;
  Session session;

  /** Through the Java SDK, to see what another client did. */
  Bucket bucket;

  @BeforeParameterizedClassInvocation
  static void start(boolean tls) throws Exception {
    Path folder = Files.createTempDirectory(deployments, "up");
    certificate = SelfSigned.create(folder);
    deployment = new Deployment(folder);
    if (tls) {
      deployment.flags(certificate.flags());
    }
    deployment.start();
    assertThat(deployment.endpoint().url()).startsWith(tls ? "https://" : "http://");
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    deployment.close();
  }

  @BeforeEach
  void makeHomeAndBucket() throws IOException {
    Path home = Files.createDirectory(temporary.resolve("home"));
    session = new Session(deployment.endpoint(), home, tls ? certificate.file() : null);
    bucket =
        new Bucket(JavaSdk.client(deployment.endpoint(), certificate), "b-" + UUID.randomUUID())
            .create();
  }

  @AfterEach
  void closeClient() {
    bucket.close();
  }

  String url(String key) {
    return "s3://" + bucket.name() + "/" + key;
  }

  Path file(String name, byte[] content) throws IOException {
    return Files.write(temporary.resolve(name), content);
  }

  Map<String, String> metadataOf(String key) {
    return bucket.s3().headObject(head -> head.bucket(bucket.name()).key(key)).metadata();
  }

  void assertCameInSeveralParts(String bucketName, String key) {
    assertThat(bucket.s3().listObjectsV2(list -> list.bucket(bucketName).prefix(key)).contents())
        .extracting(S3Object::eTag)
        .singleElement()
        .asString()
        .matches("\"\\p{XDigit}{32}-([2-9]|\\d{2,})\"");
  }
}
