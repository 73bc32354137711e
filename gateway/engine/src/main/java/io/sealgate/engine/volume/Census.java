package io.sealgate.engine.volume;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blockmap.Link;
import io.sealgate.engine.blockmap.PageRef;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.Stretch;
import io.sealgate.engine.blockmap.TreeReader;
import io.sealgate.engine.volume.VolumeAnchor.HeldBlob;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Walks the whole tree, and counts the bytes that it reaches in some blobs. */
final class Census {
  /** The tree inherits from a page whose reach is not known; see {@link Link}. */
  static final class IncompleteException extends Exception {
    private static final long serialVersionUID = 1L;
  }

  private final RecordedMap map;
  private final TreeReader trees;
  private final TreeWriter writer;
  private final Journal journal;
  private final DamageCheck check;

  Census(RecordedMap map, TreeReader trees, TreeWriter writer, Journal journal, DamageCheck check) {
    this.map = map;
    this.trees = trees;
    this.writer = writer;
    this.journal = journal;
    this.check = check;
  }

  Map<BlobId, Long> liveBytes(List<HeldBlob> blobs) throws IOException, IncompleteException {
    Map<BlobId, Long> live = new HashMap<>();
    blobs.forEach(blob -> live.put(blob.id(), 0L));
    // Folds go on meanwhile. This tree's pages stay, since only the caller drops blobs.
    Link tree = map.tree();
    List<PageRef> previousPath = List.of();
    for (long cursor = 0; ; ) {
      long from = cursor;
      Optional<Stretch> next = check.runPastUnreadable(() -> trees.nextStretch(tree, from));
      if (next.isEmpty()) {
        return live;
      }
      Stretch stretch = next.get();
      count(stretch, previousPath, live);
      previousPath = stretch.path();
      cursor = stretch.to();
      journal.checkAttached();
      writer.foldIfDue();
    }
  }

  private static void count(Stretch stretch, List<PageRef> counted, Map<BlobId, Long> live)
      throws IncompleteException {
    if (stretch.inherits()) {
      throw new IncompleteException();
    }
    for (PageRef page : stretch.path()) {
      if (!counted.contains(page)) {
        add(live, page.extent().blob(), page.extent().lengthBytes());
      }
    }
    for (long block = stretch.from(); block < stretch.to(); block++) {
      StoredBlock stored = stretch.block(block);
      if (stored != null) {
        add(live, stored.blob(), stored.lengthBytes());
      }
    }
  }

  private static void add(Map<BlobId, Long> live, BlobId blob, int bytes) {
    live.computeIfPresent(blob, (id, sum) -> sum + bytes);
  }
}
