package io.sealgate.gateway.store;

import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Volume;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blob.MarkedBlobStore;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.object.ObjectReader;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.tree.Root;
import io.sealgate.gateway.metadata.RemoteKeyring.KeyGoneException;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Reads objects, and decides what a failed verification means. It is damage only if the backend is
 * really there, the bytes are wrong twice running, and the root is still the object's.
 */
final class VerifiedReads {
  private final ObjectReader reader;
  private final MarkedBlobStore backend;
  private final DamageReports reports;

  VerifiedReads(ObjectReader reader, MarkedBlobStore backend, DamageReports reports) {
    this.reader = reader;
    this.backend = backend;
    this.reports = reports;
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
    Root root = Root.decode(object.getRoot().toByteArray());
    CountingSink counted = new CountingSink(sink);
    long failedAt = -1;
    while (true) {
      try {
        reader.read(
            root, offsetBytes + counted.bytes, lengthBytes - counted.bytes, counted, meter, kept);
        return;
      } catch (KeyGoneException e) {
        throw new SupersededException(e);
      } catch (IntegrityException e) {
        // The backend may have been away for the read and back for this check, hence the second
        // try.
        backend.checkMarker();
        if (failedAt == counted.bytes) {
          throw reports.report(volume, object, e)
              ? new DamagedException("the stored object failed verification", e)
              : new SupersededException(e);
        }
        failedAt = counted.bytes;
      }
    }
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
