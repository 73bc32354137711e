package io.sealgate.it.clients;

import static io.sealgate.it.harness.Content.MIB;

import java.nio.file.Path;
import java.util.List;

/**
 * A real S3 client, told only how to reach the gateway. Each method does its work with that client
 * alone, and fails if the client reports an error. A prefix has no slash at either end.
 */
public interface FolderClient {
  void createBucket(String bucket);

  void upload(Path folder, String bucket, String prefix);

  List<String> keys(String bucket);

  /** Has the gateway copy all that is under one prefix to another. */
  void copy(String bucket, String prefix, String targetPrefix);

  void download(String bucket, String prefix, Path folder);

  void delete(String bucket, String prefix);

  void deleteBucket(String bucket);

  /** A size that the client, left to itself, sends in several parts. */
  default int multipartBytes() {
    return 21 * MIB;
  }
}
