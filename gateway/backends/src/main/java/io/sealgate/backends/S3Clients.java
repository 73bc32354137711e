package io.sealgate.backends;

import java.net.URI;
import java.time.Duration;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Sets up the AWS SDK so that the backend's URL decides, and not the machine's AWS settings. */
final class S3Clients {
  private static final int ATTEMPTS = 3;
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);

  /** Each download holds a connection for as long as its client takes to read. */
  private static final int MAX_CONNECTIONS = 8192;

  /** Amazon closes a connection after about 20 idle seconds. */
  private static final Duration MAX_IDLE = Duration.ofSeconds(10);

  private S3Clients() {}

  static SdkHttpClient http(Duration stall) {
    return new GuardedHttpClient(
        Apache5HttpClient.builder()
            .maxConnections(MAX_CONNECTIONS)
            .connectionTimeout(CONNECT_TIMEOUT)
            .connectionAcquisitionTimeout(CONNECT_TIMEOUT)
            .connectionMaxIdleTime(MAX_IDLE)
            // The guard notices a stall first; this is only a backstop.
            .socketTimeout(stall.multipliedBy(2))
            .expectContinueEnabled(false)
            .proxyConfiguration(
                ProxyConfiguration.builder().useEnvironmentVariableValues(false).build())
            .build(),
        stall);
  }

  static S3Client s3(S3Location location, SdkHttpClient http) {
    URI endpoint = location.endpoint();
    return S3Client.builder()
        .httpClient(http)
        .region(location.region())
        .credentialsProvider(location.credentials())
        // Always set: the SDK would else obey AWS_ENDPOINT_URL, which may name this very gateway.
        .endpointOverride(endpoint == null ? amazonEndpoint(location) : endpoint)
        .forcePathStyle(endpoint != null)
        .defaultsMode(DefaultsMode.STANDARD)
        .dualstackEnabled(false)
        .fipsEnabled(false)
        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
        .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false))
        .overrideConfiguration(settings ->
            settings
                .defaultProfileFile(ProfileFile.aggregator().build())
                .retryStrategy(
                    AwsRetryStrategy.standardRetryStrategy().toBuilder()
                        .maxAttempts(ATTEMPTS)
                        .retryOnException(S3Clients::isAccessDenied)
                        .build()))
        .build();
  }

  /**
   * MinIO also answers this when deletes twice remove an empty folder that an upload is making its
   * own in ({@code renameAll} in its {@code os-reliable.go}). Every request is safe to repeat.
   */
  private static boolean isAccessDenied(Throwable failure) {
    return failure instanceof S3Exception answer
        && answer.awsErrorDetails() != null
        && "AccessDenied".equals(answer.awsErrorDetails().errorCode());
  }

  private static URI amazonEndpoint(S3Location location) {
    return S3EndpointProvider.defaultProvider()
        .resolveEndpoint(parameters -> parameters.region(location.region()))
        .join()
        .url();
  }
}
