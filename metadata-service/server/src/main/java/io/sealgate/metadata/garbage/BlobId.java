package io.sealgate.metadata.garbage;

import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** A blob's name, in the contract's form: three big-endian 64-bit numbers. */
public record BlobId(long prefix, long writer, long sequence) {
  public static final int BYTES = 3 * Long.BYTES;

  public static final Comparator<BlobId> LOCK_ORDER =
      Comparator.comparingLong(BlobId::prefix)
          .thenComparingLong(BlobId::writer)
          .thenComparingLong(BlobId::sequence);

  /** The id must have {@link #BYTES} bytes. */
  public static BlobId of(ByteString id) {
    return read(id.asReadOnlyByteBuffer());
  }

  /** Reads a {@code blobs} column. */
  public static List<BlobId> unpack(byte[] column) {
    List<BlobId> blobs = new ArrayList<>(column.length / BYTES);
    for (ByteBuffer rest = ByteBuffer.wrap(column); rest.hasRemaining(); ) {
      blobs.add(read(rest));
    }
    return blobs;
  }

  /** Makes a {@code blobs} column. */
  public static byte[] pack(Collection<BlobId> blobs) {
    ByteBuffer column = ByteBuffer.allocate(blobs.size() * BYTES);
    blobs.forEach(blob -> column.putLong(blob.prefix).putLong(blob.writer).putLong(blob.sequence));
    return column.array();
  }

  public byte[] toBytes() {
    return pack(List.of(this));
  }

  private static BlobId read(ByteBuffer source) {
    return new BlobId(source.getLong(), source.getLong(), source.getLong());
  }
}
