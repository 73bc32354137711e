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
 * @param sent how many pieces may have been written
 */
record CheckpointRow(long number, long prefix, long writer, int sent, boolean signed) {
  static CheckpointRow read(ResultSet row, int index) throws SQLException {
    return new CheckpointRow(
        row.getLong("number"),
        row.getLong("prefix"),
        row.getLong("writer"),
        row.getInt("sent"),
        row.getObject("size_bytes") != null);
  }

  BlobId head() {
    return new BlobId(CheckpointHead.BLOB_PREFIX, writer, number);
  }

  BlobId piece(int sequence) {
    return new BlobId(prefix, writer, sequence);
  }

  /** It refers to them once its head is signed. */
  List<BlobId> blobs() {
    return Stream.concat(
            Stream.of(head()).filter(head -> signed),
            IntStream.range(0, sent).mapToObj(this::piece))
        .toList();
  }
}
