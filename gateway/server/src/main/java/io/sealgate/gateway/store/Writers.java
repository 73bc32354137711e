package io.sealgate.gateway.store;

import io.sealgate.contract.MetadataGrpc;
import io.sealgate.contract.OpenWriterRequest;
import io.sealgate.contract.OpenWriterResponse;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobAccess;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.mirror.Mirror;
import io.sealgate.engine.mirror.Roster;
import io.sealgate.gateway.metadata.CommitStream;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.metadata.RootSigner;

/** Keeps the gateway supplied with an open writer. Thread-safe. */
final class Writers implements AutoCloseable {
  private final MetadataClient client;
  private final Roster roster;
  private final BlobAccess backend;
  private final PageIndex index;
  private final RootSigner signer;
  private final CommitStream.Listener listener;
  private volatile BlobLedger ledger;
  private volatile WriterSession current;

  Writers(
      OpenWriterResponse first,
      MetadataClient client,
      Roster roster,
      PageIndex index,
      RootSigner signer,
      CommitStream.Listener listener) {
    this.listener = listener;
    this.signer = signer;
    this.client = client;
    this.roster = roster;
    this.backend = new Mirror(roster);
    this.index = index;
    this.ledger = new BlobLedger(first.getBlobPrefix(), first.getWriter());
    this.current = sessionFor(first);
  }

  static OpenWriterResponse open(MetadataGrpc.MetadataBlockingStub stub) {
    return stub.openWriter(OpenWriterRequest.getDefaultInstance());
  }

  private WriterSession sessionFor(OpenWriterResponse writer) {
    BlobAccess target =
        writer.getRefusal().isEmpty() ? backend : new ReadOnlyAccess(backend, writer.getRefusal());
    return WriterSession.start(ledger, client, target, index, signer, listener);
  }

  WriterSession current() {
    return current;
  }

  BlobLedger ledger() {
    return ledger;
  }

  /** Reports to the service, and takes a new writer if ours was closed, as for its silence. */
  synchronized void report() throws UnavailableException {
    WriterSession session = current;
    try {
      session.commits().report(/* last= */ false);
    } catch (UnavailableException e) {
      if (!session.commits().isFenced()) {
        throw e;
      }
      OpenWriterResponse next = client.call(Writers::open);
      roster.refresh();
      ledger = ledger.successor(next.getBlobPrefix(), next.getWriter());
      current = sessionFor(next);
      session.close();
    }
  }

  /** Closes the writer at the service too, so that its blobs need not wait for it to expire. */
  @Override
  public synchronized void close() throws UnavailableException {
    try (WriterSession session = current) {
      session.commits().report(/* last= */ true);
    }
  }
}
