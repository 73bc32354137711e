package io.sealgate.it.harness;

import java.net.URI;
import java.time.Duration;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A gateway's address, and an access key for it. */
public record Endpoint(String url, String accessKeyId, String secretAccessKey) {
  public Endpoint at(String otherUrl) {
    return new Endpoint(otherUrl, accessKeyId, secretAccessKey);
  }

  public AwsBasicCredentials credentials() {
    return AwsBasicCredentials.create(accessKeyId, secretAccessKey);
  }

  /**
   * An AWS SDK client that neither retries nor checks checksums: tests see what the gateway did.
   */
  public S3Client client() {
    return S3Client.builder()
        .endpointOverride(URI.create(url))
        .forcePathStyle(true)
        .region(Region.US_EAST_1)
        .credentialsProvider(StaticCredentialsProvider.create(credentials()))
        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
        .httpClientBuilder(Apache5HttpClient.builder().socketTimeout(Duration.ofMinutes(2)))
        .overrideConfiguration(settings ->
            settings
                .defaultProfileFile(ProfileFile.aggregator().build())
                .retryStrategy(AwsRetryStrategy.doNotRetry()))
        .build();
  }

  public Bucket bucket(String name) {
    return new Bucket(client(), name);
  }
}
