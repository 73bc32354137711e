package io.sealgate.backends;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * One listing of a blob prefix, which ends whatever the server answers: keys must rise, so no page
 * can come twice, and pages are counted, since a server can invent keys without end.
 */
final class S3Listing {
  /** A billion blobs, in full pages. */
  private static final int MAX_PAGES = 1_000_000;

  /** An honest server sends empty pages too, while it skips over deleted versions. */
  private static final int MAX_PAGES_WITHOUT_BLOB = 1_000;

  private final S3Store store;
  private final String storePrefix;
  private final String keyPrefix;
  private String lastKey = "";
  private int pagesWithoutBlob;

  S3Listing(S3Store store, String storePrefix, long blobPrefix) {
    this.store = store;
    this.storePrefix = storePrefix;
    this.keyPrefix = storePrefix + BlobPaths.folderOf(blobPrefix) + "/";
  }

  void forEachBlob(Consumer<BlobId> found) throws UnavailableException {
    String token = null;
    for (int pages = 0; pages < MAX_PAGES; pages++) {
      ListObjectsV2Response page = store.listPage(keyPrefix, token);
      if (page.isTruncated() == null) {
        throw failure("its answer is not a listing");
      }
      pagesWithoutBlob++;
      for (S3Object object : page.contents()) {
        Optional<BlobId> id = advanceTo(object.key());
        if (id.isPresent()) {
          pagesWithoutBlob = 0;
          found.accept(id.get());
        }
      }
      if (!page.isTruncated()) {
        return;
      }
      String next = page.nextContinuationToken();
      if (next == null
          || next.isEmpty()
          || next.equals(token)
          || pagesWithoutBlob >= MAX_PAGES_WITHOUT_BLOB) {
        throw failure("its listing makes no headway");
      }
      token = next;
    }
    throw failure("its listing does not end");
  }

  /** Other names are not held to any order: servers differ in how they sort those. */
  private Optional<BlobId> advanceTo(@Nullable String key) throws UnavailableException {
    if (key == null || !key.startsWith(keyPrefix)) {
      return Optional.empty();
    }
    Optional<BlobId> id = BlobPaths.parse(key.substring(storePrefix.length()));
    if (id.isPresent()) {
      if (key.compareTo(lastKey) <= 0) {
        throw failure("its listing repeats itself, or is out of order");
      }
      lastKey = key;
    }
    return id;
  }

  private UnavailableException failure(String reason) {
    return Failures.unavailable(store, "list", reason);
  }
}
