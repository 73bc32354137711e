package io.sealgate.engine.object;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.index.PageSource;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.tree.Root;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.concurrent.Semaphore;

/** Reads ranges of objects, verified against their roots. Thread-safe. */
public final class ObjectReader {
  private static final int SEALERS_PART = 4;

  private final BlobAccess backend;
  private final Keyring keyring;
  private final PageSource pages;
  private final Semaphore readAheadPlaces;
  private final IdleSealers sealers;

  /** Keeps about {@code cacheBytes} of verified pages and ciphers in memory. */
  public ObjectReader(BlobAccess backend, PageIndex index, Keyring keyring, long cacheBytes) {
    this(
        backend,
        keyring,
        new PageSource(backend, index, keyring, cacheBytes - cacheBytes / SEALERS_PART),
        new Semaphore(ReadAhead.MOST_PLACES),
        new IdleSealers(cacheBytes / SEALERS_PART));
  }

  private ObjectReader(
      BlobAccess backend,
      Keyring keyring,
      PageSource pages,
      Semaphore readAheadPlaces,
      IdleSealers sealers) {
    this.sealers = sealers;
    this.readAheadPlaces = readAheadPlaces;
    this.backend = backend;
    this.keyring = keyring;
    this.pages = pages;
  }

  /** A reader with the same caches, and another view of the same blobs. */
  public ObjectReader through(BlobAccess view) {
    return new ObjectReader(view, keyring, pages.through(view), readAheadPlaces, sealers);
  }

  /**
   * Writes the whole range to {@code sink} in pieces of up to 64 KiB, each verified first. The sink
   * must copy what it keeps. The bytes are the latest only if the root is.
   *
   * @throws IntegrityException if the rest cannot be verified; the sink has a true prefix
   * @throws UnavailableException if the backend is away
   */
  public void read(Root root, long offsetBytes, long lengthBytes, OutputStream sink)
      throws IOException {
    read(root, offsetBytes, lengthBytes, sink, PageMeter.NONE, KeptBlocks.Use.NONE);
  }

  /** The same, but takes what blocks it can from {@code kept}, and offers it the others. */
  public void read(
      Root root,
      long offsetBytes,
      long lengthBytes,
      OutputStream sink,
      PageMeter meter,
      KeptBlocks.Use kept)
      throws IOException {
    read(root, offsetBytes, lengthBytes, sink, meter, kept, keyring);
  }

  /**
   * The same, but opens no block with a key that {@code blockKeys} lacks, whatever the root names.
   */
  public void read(
      Root root,
      long offsetBytes,
      long lengthBytes,
      OutputStream sink,
      PageMeter meter,
      KeptBlocks.Use kept,
      Keyring blockKeys)
      throws IOException {
    Objects.checkFromIndexSize(offsetBytes, lengthBytes, root.lengthBytes());
    if (lengthBytes > 0) {
      new RangeRead(
              backend,
              pages.meteredBy(meter),
              readAheadPlaces,
              sealers,
              blockKeys,
              kept,
              offsetBytes,
              offsetBytes + lengthBytes,
              sink)
          .visit(root.top().orElseThrow(), 0, 0);
    }
  }
}
