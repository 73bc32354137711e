package io.sealgate.backends;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.backends.device.Images;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class DeviceStoreTest extends BlobStoreContract {
  @TempDir Path temporary;

  private @Nullable Backend latest;

  @BeforeEach
  void makeImage() throws IOException {
    Images.resize(image(), 1 << 30);
  }

  /** A device has one opener, so the store before this one is closed. */
  @Override
  Backend openStore(BiFunction<String, Map<String, String>, Backend> opener) {
    if (latest != null) {
      latest.close();
    }
    latest = opener.apply("device://" + image().toUri().getRawPath(), Map.of());
    return latest;
  }

  /** A device has no files to put there, so this goes through the store. */
  @Override
  void plant(String path, byte[] content) throws IOException {
    if (path.equals(BlobStore.MARKER_NAME)) {
      store.writeMarker(new String(content, UTF_8));
      return;
    }
    String[] names = path.split("/", -1);
    BlobId id =
        new BlobId(
            Long.parseUnsignedLong(names[0], 16),
            Long.parseUnsignedLong(names[1], 16),
            Long.parseUnsignedLong(names[3], 16));
    store.delete(id);
    put(store, id, content);
  }

  @Override
  List<String> storedPaths() throws IOException {
    List<String> paths = new ArrayList<>(List.of(BlobStore.MARKER_NAME));
    Images.blobsIn(image()).forEach((id, content) -> paths.add(id.path()));
    return paths;
  }

  private Path image() {
    return temporary.resolve("an image");
  }
}
