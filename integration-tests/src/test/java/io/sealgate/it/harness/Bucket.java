package io.sealgate.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The everyday requests to one bucket. Closing it closes the client. */
public record Bucket(S3Client s3, String name) implements AutoCloseable {
  public Bucket create() {
    s3.createBucket(request -> request.bucket(name));
    return this;
  }

  public void put(String key, byte[] content) {
    s3.putObject(request -> request.bucket(name).key(key), RequestBody.fromBytes(content));
  }

  /** Uploads in parts that end at the given offsets, and a last one with the rest. */
  public void putInParts(String key, byte[] content, int... partEnds) {
    String upload = startUpload(key);
    List<CompletedPart> parts = new ArrayList<>();
    for (int i = 0; i <= partEnds.length; i++) {
      int start = i == 0 ? 0 : partEnds[i - 1];
      int end = i == partEnds.length ? content.length : partEnds[i];
      parts.add(putPart(key, upload, i + 1, Arrays.copyOfRange(content, start, end)));
    }
    complete(key, upload, parts);
  }

  public String startUpload(String key) {
    return s3.createMultipartUpload(request -> request.bucket(name).key(key)).uploadId();
  }

  public CompletedPart putPart(String key, String upload, int number, byte[] content) {
    String etag =
        s3.uploadPart(
                request -> request.bucket(name).key(key).uploadId(upload).partNumber(number),
                RequestBody.fromBytes(content))
            .eTag();
    return CompletedPart.builder().partNumber(number).eTag(etag).build();
  }

  public void complete(String key, String upload, List<CompletedPart> parts) {
    s3.completeMultipartUpload(request ->
        request.bucket(name).key(key).uploadId(upload).multipartUpload(m -> m.parts(parts)));
  }

  public byte[] get(String key) {
    return s3.getObjectAsBytes(request -> request.bucket(name).key(key)).asByteArrayUnsafe();
  }

  public void copy(String key, String targetBucket, String targetKey) {
    s3.copyObject(request ->
        request
            .sourceBucket(name)
            .sourceKey(key)
            .destinationBucket(targetBucket)
            .destinationKey(targetKey));
  }

  public void delete(String key) {
    s3.deleteObject(request -> request.bucket(name).key(key));
  }

  public List<String> keys() {
    return s3.listObjectsV2Paginator(request -> request.bucket(name)).contents().stream()
        .map(S3Object::key)
        .toList();
  }

  public void assertHolds(String key, byte[] content) {
    assertThat(Arrays.mismatch(get(key), content)).as("first wrong byte of %s", key).isEqualTo(-1);
  }

  public void assertHoldsRange(String key, byte[] content, int start, int end) {
    String range = "bytes=" + start + "-" + (end - 1);
    byte[] found = s3.getObjectAsBytes(r -> r.bucket(name).key(key).range(range)).asByteArray();
    assertThat(Arrays.mismatch(found, 0, found.length, content, start, end))
        .as("first wrong byte of %s, %s", key, range)
        .isEqualTo(-1);
  }

  @Override
  public void close() {
    s3.close();
  }
}
