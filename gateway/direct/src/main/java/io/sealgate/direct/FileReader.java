package io.sealgate.direct;

import com.google.common.io.CountingOutputStream;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blob.MarkedBlobStore;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.object.ObjectReader;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.tree.Root;
import io.sealgate.sharing.pgp.KeyException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Map;

/** Reads files of one volume, with the keys that it had when this was opened. Thread-safe. */
public final class FileReader {
  private static final long PAGE_CACHE_BYTES = 1 << 20;

  private final Service service;
  private final OpenVolume volume;
  private final MarkedBlobStore backend;
  private final int backendId;

  FileReader(Service service, OpenVolume volume, MarkedBlobStore backend, int backendId) {
    this.backendId = backendId;
    this.service = service;
    this.volume = volume;
    this.backend = backend;
  }

  /**
   * Writes only verified bytes, and returns how many. After a failure the sink has a true prefix.
   *
   * @throws DamagedFileException if the file fails verification; an integrity event is recorded
   */
  public long get(String key, OutputStream sink) throws IOException {
    return read(RemoteFile.require(service, volume.object().volume().name(), key), sink);
  }

  /** It is damage only if the backend is there, the bytes are wrong twice, and the root is live. */
  long read(RemoteFile file, OutputStream sink) throws IOException {
    CountingOutputStream counted = new CountingOutputStream(sink);
    for (long failedAt = -1; ; failedAt = counted.getCount()) {
      try {
        Root root = volume.rootOf(file);
        file.topEpoch().ifPresent(epoch -> WarmUp.before(root.lengthBytes(), epoch.scheme()));
        readRest(file, root, counted);
        return counted.getCount();
      } catch (IntegrityException e) {
        backend.checkMarker();
        if (failedAt == counted.getCount()) {
          throw judge(file, e);
        }
      }
    }
  }

  private void readRest(RemoteFile file, Root root, CountingOutputStream sink) throws IOException {
    Keyring keys = volume.keyringFor(file);
    try {
      new ObjectReader(backend, PageIndex.NONE, keys, PAGE_CACHE_BYTES)
          .read(root, sink.getCount(), root.lengthBytes() - sink.getCount(), sink);
    } catch (KeyException e) {
      throw new MissingKeyException(file.key(), e);
    }
  }

  private DirectException judge(RemoteFile file, IntegrityException failure) throws IOException {
    boolean live =
        service
            .post(
                Service.volumePath(volume.object().volume().name())
                    + "/damage?backend="
                    + backendId,
                Map.of(
                    "key",
                    file.key(),
                    "root",
                    HexFormat.of().formatHex(file.entry().getRoot().toByteArray())))
            .path("live")
            .asBoolean(true);
    return live
        ? new DamagedFileException(file.key(), String.valueOf(failure.getMessage()))
        : new DirectException(
            "The file " + file.key() + " changed while it was being read; try again.");
  }
}
