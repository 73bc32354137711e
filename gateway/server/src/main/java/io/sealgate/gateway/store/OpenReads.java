package io.sealgate.gateway.store;

import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.OpenRead;
import io.sealgate.contract.ReadsReport;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.tree.Root;
import io.sealgate.gateway.metadata.BlobIds;
import io.sealgate.gateway.metadata.MetadataClient;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the blobs of the objects that are being read from being deleted, with one call a second for
 * all of them. Thread-safe.
 *
 * <p>Invariant: a read that was looked up before a report's horizon is in that report, or is {@link
 * Read#isLate late}. A report moves the horizon and then lists the reads; a read lists itself and
 * then looks at the horizon.
 */
final class OpenReads {
  /** One read, until it is closed. */
  final class Read implements AutoCloseable {
    private final ObjectEntry object;
    private final Root root;

    private Read(ObjectEntry object, Root root) {
      this.object = object;
      this.root = root;
    }

    /** Empty content has no blob to keep. */
    private Optional<OpenRead> message() {
      return root.top()
          .map(top ->
              OpenRead.newBuilder()
                  .setRoot(object.getRoot())
                  .setTopBlob(BlobIds.encode(top.page().blob()))
                  .build());
    }

    /** If so, its blobs are safe only if the root is found to be live after this call. */
    boolean isLate() {
      return object.getTurn() != 0 && object.getTurn() < horizon;
    }

    @Override
    public void close() {
      open.remove(this);
    }
  }

  private final MetadataClient client;
  private final Set<Read> open = ConcurrentHashMap.newKeySet();
  private volatile long turn;
  private volatile long horizon;
  private long reports;
  private boolean closed;

  OpenReads(MetadataClient client) {
    this.client = client;
  }

  /** What a lookup that is about to be sent must carry. */
  long turn() {
    return turn;
  }

  Read begin(ObjectEntry object, Root root) {
    Read read = new Read(object, root);
    open.add(read);
    return read;
  }

  /** Must succeed once before the first lookup. */
  synchronized void report() throws UnavailableException {
    if (!closed) {
      horizon = turn;
      turn = send(ReadsReport.newBuilder().setHorizon(horizon).addAllReads(listed()));
    }
  }

  /** So that deletion need not wait for this gateway to expire. */
  synchronized void close() throws UnavailableException {
    closed = true;
    send(ReadsReport.newBuilder().setClose(true));
  }

  private List<OpenRead> listed() {
    return open.stream().flatMap(read -> read.message().stream()).distinct().toList();
  }

  private long send(ReadsReport.Builder report) throws UnavailableException {
    report.setReader(client.reporterId()).setNumber(++reports);
    return client.call(stub -> stub.reportReads(report.build())).getTurn();
  }
}
