package io.sealgate.it.clients;

import static io.sealgate.it.harness.Content.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Endpoint;
import io.sealgate.it.harness.Folders;
import io.sealgate.it.harness.SelfSigned;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The synchronous AWS SDK for Java. It leaves the splitting of a large file to its caller. */
public record JavaSdk(S3Client s3) implements FolderClient {
  private static final int PART_BYTES = 8 * MIB;

  /**
   * Unlike {@link Endpoint#client}, this one retries and checks checksums as it does by default.
   */
  public static S3Client client(Endpoint endpoint, SelfSigned trusted) {
    return S3Client.builder()
        .endpointOverride(URI.create(endpoint.url()))
        .region(Region.US_EAST_1)
        .credentialsProvider(StaticCredentialsProvider.create(endpoint.credentials()))
        .httpClientBuilder(
            Apache5HttpClient.builder().tlsTrustManagersProvider(trusted::trustManagers))
        .overrideConfiguration(
            settings -> settings.defaultProfileFile(ProfileFile.aggregator().build()))
        .build();
  }

  @Override
  public void createBucket(String bucket) {
    s3.createBucket(request -> request.bucket(bucket));
  }

  @Override
  public void upload(Path folder, String bucket, String prefix) {
    for (Path file : Folders.files(folder)) {
      String key = prefix + "/" + folder.relativize(file);
      try {
        if (Files.size(file) > 2 * PART_BYTES) {
          new Bucket(s3, bucket)
              .putInParts(key, Files.readAllBytes(file), PART_BYTES, 2 * PART_BYTES);
        } else {
          s3.putObject(request -> request.bucket(bucket).key(key), file);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public List<String> keys(String bucket) {
    return keysStarting(bucket, "");
  }

  @Override
  public void copy(String bucket, String prefix, String targetPrefix) {
    for (String key : keysStarting(bucket, prefix + "/")) {
      new Bucket(s3, bucket).copy(key, bucket, targetPrefix + key.substring(prefix.length()));
    }
  }

  @Override
  public void download(String bucket, String prefix, Path folder) {
    for (String key : keysStarting(bucket, prefix + "/")) {
      Path file = folder.resolve(key.substring(prefix.length() + 1));
      try {
        Files.createDirectories(file.getParent());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      s3.getObject(request -> request.bucket(bucket).key(key), file);
    }
  }

  @Override
  public void delete(String bucket, String prefix) {
    List<ObjectIdentifier> objects =
        keysStarting(bucket, prefix + "/").stream()
            .map(key -> ObjectIdentifier.builder().key(key).build())
            .toList();
    var result =
        s3.deleteObjects(request -> request.bucket(bucket).delete(all -> all.objects(objects)));
    assertThat(result.errors()).isEmpty();
  }

  @Override
  public void deleteBucket(String bucket) {
    s3.deleteBucket(request -> request.bucket(bucket));
  }

  private List<String> keysStarting(String bucket, String start) {
    return s3
        .listObjectsV2Paginator(request -> request.bucket(bucket).prefix(start).maxKeys(7))
        .contents()
        .stream()
        .map(S3Object::key)
        .toList();
  }
}
