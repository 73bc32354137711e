package io.sealgate.metadata.checkpoints;

import io.sealgate.metadata.garbage.BlobId;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A checkpoint as the catalog knows it. It has a writer of its own, which keeps its blobs pending.
 *
 * @param pieces 0 until its head has been signed
 */
record CheckpointRow(long number, long prefix, long writer, int pieces) {
  static CheckpointRow read(ResultSet row, int index) throws SQLException {
    return new CheckpointRow(
        row.getLong("number"), row.getLong("prefix"), row.getLong("writer"), row.getInt("pieces"));
  }

  BlobId head() {
    return new BlobId(CheckpointHead.BLOB_PREFIX, writer, number);
  }

  BlobId piece(int sequence) {
    return new BlobId(prefix, writer, sequence);
  }

  /** Those that it refers to. */
  List<BlobId> blobs() {
    return pieces == 0
        ? List.of()
        : Stream.concat(Stream.of(head()), IntStream.range(0, pieces).mapToObj(this::piece))
            .toList();
  }
}
