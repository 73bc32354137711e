package io.sealgate.metadata.garbage;

import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.database.Pipeline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Remembers the blobs of the objects that one transaction removes, since a gateway that is still
 * reading one knows only its root. A root with a single blob names that itself, and costs nothing.
 */
public final class FormerBlobs {
  private record Row(long rootHash, BlobId blob) {}

  private final List<Row> rows = new ArrayList<>();

  /** Two roots with one hash only keep each other's blobs for longer. */
  static long hashOf(ByteString root) {
    return Hashing.sha256().hashBytes(root.toByteArray()).asLong();
  }

  public void add(ByteString root, Collection<BlobId> blobs) {
    if (blobs.size() > 1) {
      long rootHash = hashOf(root);
      blobs.forEach(blob -> rows.add(new Row(rootHash, blob)));
    }
  }

  /** Must follow the changes to the references, whose locks keep two of these from deadlocking. */
  public void writeTo(Pipeline writes) {
    if (!rows.isEmpty()) {
      writes.add(
          "INSERT INTO former_blobs SELECT * FROM unnest(?::bigint[], ?::bytea[]) ON CONFLICT DO NOTHING",
          Columns.bigints(rows, Row::rootHash),
          Columns.byteas(rows, row -> row.blob().toBytes()));
    }
  }
}
