package io.sealgate.backends;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.Bucket;

class S3StoreTest extends BlobStoreContract {
  private static final String BUCKET = "blobs";
  private static Minio minio;

  private final String prefix = "site one+/" + UUID.randomUUID() + "/";

  @BeforeAll
  static void startMinio(@TempDir Path folder) throws Exception {
    minio = new Minio(folder);
    minio.client().createBucket(request -> request.bucket(BUCKET));
  }

  @AfterAll
  static void stopMinio() {
    if (minio != null) {
      minio.close();
    }
  }

  @Override
  Backend openStore(BiFunction<String, Map<String, String>, Backend> opener) {
    return opener.apply(minio.url(BUCKET + "/" + prefix.replace(" ", "%20")), minio.environment());
  }

  @Override
  void plant(String path, byte[] content) {
    minio
        .client()
        .putObject(put -> put.bucket(BUCKET).key(prefix + path), RequestBody.fromBytes(content));
  }

  @Override
  List<String> storedPaths() {
    return minio.client().listObjectsV2(l -> l.bucket(BUCKET).prefix(prefix)).contents().stream()
        .map(object -> object.key().substring(prefix.length()))
        .toList();
  }

  @Test
  void listingIgnoresOtherNames() throws IOException {
    assertListingIgnoresOtherNames();
  }

  @Test
  void absentBucketIsUnavailableAndIsNotMade() {
    try (Backend absent = Backends.open(minio.url("absent"), minio.environment())) {
      assertAllUnavailable(absent, "the bucket does not exist");
    }
    assertThat(minio.client().listBuckets().buckets())
        .extracting(Bucket::name)
        .containsExactly(BUCKET);
  }

  @Test
  void wrongSecretIsUnavailable() {
    Map<String, String> environment = new HashMap<>(minio.environment());
    environment.put("SEALGATE_BACKEND_SECRET_KEY", "not-the-secret");
    try (Backend refused = Backends.open(minio.url(BUCKET), environment)) {
      assertAllUnavailable(refused, "403 SignatureDoesNotMatch");
    }
  }

  @Test
  void stoppedServerIsUnavailableUntilItReturns() throws Exception {
    put(store, ID, bytes(10));
    minio.kill();
    try {
      assertAllUnavailable(store, "Connection refused");
    } finally {
      minio.start();
    }
    assertThat(read(store, ID, 0, 10)).isEqualTo(bytes(10));
  }

  @Test
  void urlMayNameItsOwnCredentials() throws IOException {
    Map<String, String> named = new HashMap<>();
    minio.environment().forEach((k, v) -> named.put(k.replace("SEALGATE_BACKEND", "OFFSITE"), v));
    try (BlobStore offsite = Backends.open(minio.url(BUCKET) + "&credentials=OFFSITE", named)) {
      offsite.writeMarker("d");
    }
    assertThat(
            minio
                .client()
                .getObjectAsBytes(get -> get.bucket(BUCKET).key(BlobStore.MARKER_NAME))
                .asUtf8String())
        .isEqualTo("d\n");
  }

  private static void assertAllUnavailable(Backend store, String reason) {
    assertThat(
            List.<ThrowingCallable>of(
                store::readMarker,
                () -> store.writeMarker("d"),
                () -> put(store, ID, bytes(10)),
                () -> read(store, ID, 0, 1),
                () -> listed(store, ID.prefix()),
                () -> store.delete(ID)))
        .allSatisfy(call ->
            assertThatThrownBy(call)
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining(store.toString())
                .hasMessageContaining(reason));
  }
}
