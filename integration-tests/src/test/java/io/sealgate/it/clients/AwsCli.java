package io.sealgate.it.clients;

import io.sealgate.it.harness.Client;
import io.sealgate.it.harness.Client.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The aws command line. */
public record AwsCli(Session session) implements FolderClient {
  @Override
  public void createBucket(String bucket) {
    s3("mb", "s3://" + bucket);
  }

  @Override
  public void upload(Path folder, String bucket, String prefix) {
    s3("sync", folder.toString(), url(bucket, prefix));
  }

  @Override
  public List<String> keys(String bucket) {
    return Client.AWS
        .run(session, "s3api", "list-objects-v2", "--bucket", bucket, "--page-size=7")
        .json()
        .path("Contents")
        .valueStream()
        .map(object -> object.get("Key").asString())
        .toList();
  }

  @Override
  public void copy(String bucket, String prefix, String targetPrefix) {
    s3("cp", "--recursive", url(bucket, prefix), url(bucket, targetPrefix));
  }

  @Override
  public void download(String bucket, String prefix, Path folder) {
    s3("sync", url(bucket, prefix), folder.toString());
  }

  @Override
  public void delete(String bucket, String prefix) {
    s3("rm", "--recursive", url(bucket, prefix));
  }

  @Override
  public void deleteBucket(String bucket) {
    s3("rb", "s3://" + bucket);
  }

  /** Runs {@code aws s3}, which must succeed, and returns what it printed. */
  public String s3(String... arguments) {
    return Client.AWS
        .run(session, Stream.concat(Stream.of("s3"), Stream.of(arguments)).toArray(String[]::new))
        .out();
  }

  private static String url(String bucket, String prefix) {
    return "s3://" + bucket + "/" + prefix + "/";
  }
}
