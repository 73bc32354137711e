package io.sealgate.gateway.store;

import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Volume;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnreadableException;
import io.sealgate.engine.blob.MarkedBlobStore;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.object.ObjectReader;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.tree.Root;
import io.sealgate.gateway.metadata.RemoteKeyring.KeyGoneException;
import java.io.IOException;
import java.io.OutputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads objects, and decides what a failed verification means. It is damage only if the backend is
 * really there, the bytes are wrong twice running, and the root is still the object's. If a rewrite
 * has replaced the root and freed its blobs, the read goes on from the new one.
 */
final class VerifiedReads {
  private static final Logger LOG = LoggerFactory.getLogger(VerifiedReads.class);

  private final ObjectReader reader;
  private final MarkedBlobStore backend;
  private final DamageReports reports;
  private final Catalog catalog;

  VerifiedReads(
      ObjectReader reader, MarkedBlobStore backend, DamageReports reports, Catalog catalog) {
    this.reader = reader;
    this.backend = backend;
    this.reports = reports;
    this.catalog = catalog;
  }

  void read(
      Volume volume,
      ObjectEntry object,
      long offsetBytes,
      long lengthBytes,
      OutputStream sink,
      PageMeter meter,
      KeptBlocks.Use kept)
      throws IOException {
    ObjectEntry current = object;
    CountingSink counted = new CountingSink(sink);
    long failedAt = -1;
    while (true) {
      try {
        reader.read(
            Root.decode(current.getRoot().toByteArray()),
            offsetBytes + counted.bytes,
            lengthBytes - counted.bytes,
            counted,
            meter,
            kept);
        return;
      } catch (KeyGoneException e) {
        current = successor(volume, current, e);
        failedAt = -1;
      } catch (IntegrityException e) {
        // The backend may have been away for the read and back for this check, hence the second
        // try.
        backend.checkMarker();
        if (failedAt != counted.bytes) {
          failedAt = counted.bytes;
        } else if (reports.report(volume, current, e)) {
          throw new DamagedException("the stored object failed verification", e);
        } else {
          current = successor(volume, current, e);
          failedAt = -1;
        }
      }
    }
  }

  /**
   * For a rewrite, which must get past a bad sector as it gets past damage: what a backend that is
   * there fails to read twice running fails like damage too, but raises no event. It is neither
   * counted nor kept.
   */
  void readPastUnreadable(
      Volume volume, ObjectEntry object, long offsetBytes, long lengthBytes, OutputStream sink)
      throws IOException {
    CountingSink counted = new CountingSink(sink);
    for (long failedAt = -1; ; failedAt = counted.bytes) {
      try {
        read(
            volume,
            object,
            offsetBytes + counted.bytes,
            lengthBytes - counted.bytes,
            counted,
            PageMeter.NONE,
            KeptBlocks.Use.NONE);
        return;
      } catch (UnreadableException e) {
        backend.checkMarker();
        if (failedAt == counted.bytes) {
          LOG.warn("Leaving an object of volume {} as it is: {}", volume.getId(), e.getMessage());
          throw new DamagedException("the stored object cannot be read", e);
        }
      }
    }
  }

  private ObjectEntry successor(Volume volume, ObjectEntry gone, IOException failure)
      throws IOException {
    return Lineage.successor(catalog, volume, gone)
        .orElseThrow(() -> new SupersededException(failure));
  }

  private static final class CountingSink extends OutputStream {
    private final OutputStream sink;
    private long bytes;

    CountingSink(OutputStream sink) {
      this.sink = sink;
    }

    @Override
    public void write(int value) throws IOException {
      sink.write(value);
      bytes++;
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
      sink.write(source, offset, length);
      bytes += length;
    }
  }
}
