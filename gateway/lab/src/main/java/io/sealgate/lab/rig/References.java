package io.sealgate.lab.rig;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.blob.BlobStore;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;

/** Frees blobs by the metadata service's rule, with no grace period. Thread-safe. */
final class References {
  private final BlobStore store;
  private final BlobLedger ledger;
  private final Map<BlobId, Integer> counts = new HashMap<>();
  private final Set<BlobId> candidates = new HashSet<>();

  References(BlobStore store, BlobLedger ledger) {
    this.store = store;
    this.ledger = ledger;
  }

  synchronized void add(BlobId blob) {
    counts.merge(blob, 1, Integer::sum);
  }

  synchronized void remove(Collection<BlobId> blobs) throws UnavailableException {
    for (BlobId blob : blobs) {
      counts.computeIfPresent(blob, (id, count) -> count == 1 ? null : count - 1);
    }
    candidates.addAll(blobs);
    collect();
  }

  /** Deletes what nothing refers to, unless a part that shares it may still be committed. */
  synchronized void collect() throws UnavailableException {
    BlobLedger.Report report = ledger.report();
    candidates.addAll(report.abandoned());
    ledger.acknowledge(report);
    for (Iterator<BlobId> each = candidates.iterator(); each.hasNext(); ) {
      BlobId blob = each.next();
      if (counts.containsKey(blob)) {
        each.remove();
      } else if (!report.pendingSequences().contains(blob.sequence())) {
        store.delete(blob);
        each.remove();
      }
    }
  }
}
