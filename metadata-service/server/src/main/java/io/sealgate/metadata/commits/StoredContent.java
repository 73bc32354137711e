package io.sealgate.metadata.commits;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Content;
import io.sealgate.metadata.database.Columns;
import io.sealgate.metadata.garbage.BlobId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The columns that objects and parts share. A row holds one reference to each of its blobs. */
record StoredContent(
    ByteString root,
    long sizeBytes,
    Set<BlobId> blobs,
    long integrityBytes,
    long assessedBytes,
    long randomBytes,
    long sealing,
    ByteString epochs) {
  /** The sealing of content whose pieces differ. */
  private static final long MIXED = 0;

  static final String COLUMNS =
      "root, size_bytes, blobs, integrity_bytes, assessed_bytes, random_bytes, sealing, epochs";

  static StoredContent of(Content content) {
    return new StoredContent(
        content.getRoot(),
        content.getSizeBytes(),
        content.getBlobsList().stream().map(BlobId::of).collect(Collectors.toSet()),
        content.getIntegrityBytes(),
        content.getAssessedBytes(),
        content.getRandomBytes(),
        content.getSealing(),
        EpochList.pack(content.getEpochsList()));
  }

  static StoredContent read(ResultSet row) throws SQLException {
    return new StoredContent(
        Columns.bytes(row, "root"),
        row.getLong("size_bytes"),
        new HashSet<>(BlobId.unpack(row.getBytes("blobs"))),
        row.getLong("integrity_bytes"),
        row.getLong("assessed_bytes"),
        row.getLong("random_bytes"),
        row.getLong("sealing"),
        Columns.bytes(row, "epochs"));
  }

  /** This part list, together with the blobs and counts of the parts that it lists. */
  StoredContent including(List<StoredContent> parts) {
    Set<BlobId> all = new HashSet<>(blobs);
    parts.forEach(part -> all.addAll(part.blobs));
    return new StoredContent(
        root,
        sizeBytes,
        all,
        integrityBytes + parts.stream().mapToLong(StoredContent::integrityBytes).sum(),
        assessedBytes + parts.stream().mapToLong(StoredContent::assessedBytes).sum(),
        randomBytes + parts.stream().mapToLong(StoredContent::randomBytes).sum(),
        parts.stream().anyMatch(part -> part.isStaleUnder(sealing)) ? MIXED : sealing,
        parts.stream().map(StoredContent::epochs).reduce(epochs, ByteString::concat));
  }

  /** Whether a volume with that sealing must rewrite this. Empty content has nothing to seal. */
  boolean isStaleUnder(long volumeSealing) {
    return sizeBytes > 0 && sealing != volumeSealing;
  }
}
