package io.sealgate.it.clients;

import static io.sealgate.it.harness.Content.MIB;

import io.sealgate.it.harness.Client;
import io.sealgate.it.harness.Client.Session;
import java.nio.file.Path;
import java.util.List;

/** rclone, with the generic provider. */
public record Rclone(Session session) implements FolderClient {
  @Override
  public void createBucket(String bucket) {
    Client.RCLONE.run(session, "mkdir", "gate:" + bucket);
  }

  @Override
  public void upload(Path folder, String bucket, String prefix) {
    Client.RCLONE.upload(session, folder, bucket + "/" + prefix);
  }

  @Override
  public List<String> keys(String bucket) {
    return Client.RCLONE
        .run(session, "lsf", "--recursive", "--files-only", "gate:" + bucket)
        .out()
        .lines()
        .toList();
  }

  @Override
  public void copy(String bucket, String prefix, String targetPrefix) {
    Client.RCLONE.run(session, "copy", remote(bucket, prefix), remote(bucket, targetPrefix));
  }

  @Override
  public void download(String bucket, String prefix, Path folder) {
    Client.RCLONE.download(session, bucket + "/" + prefix, folder);
  }

  @Override
  public void delete(String bucket, String prefix) {
    Client.RCLONE.run(session, "purge", remote(bucket, prefix));
  }

  @Override
  public void deleteBucket(String bucket) {
    Client.RCLONE.run(session, "rmdir", "gate:" + bucket);
  }

  @Override
  public int multipartBytes() {
    return 201 * MIB;
  }

  private static String remote(String bucket, String prefix) {
    return "gate:" + bucket + "/" + prefix;
  }
}
