package io.sealgate.engine.blob;

import java.nio.ByteBuffer;
import java.util.HexFormat;

/**
 * The name of a blob. It says nothing of the volume or file that the blob belongs to.
 *
 * @param prefix drawn at random for each incarnation of a deployment
 * @param writer drawn at random for each run of a gateway
 * @param sequence counted up by the writer
 */
public record BlobId(long prefix, long writer, long sequence) {
  public static final int BYTES = 3 * Long.BYTES;

  /** Keeps a folder of the directory backend to 4,096 blobs. */
  private static final int SEQUENCE_DIGITS_IN_FOLDER = 13;

  public static BlobId read(ByteBuffer source) {
    return new BlobId(source.getLong(), source.getLong(), source.getLong());
  }

  public byte[] toBytes() {
    return ByteBuffer.allocate(BYTES).putLong(prefix).putLong(writer).putLong(sequence).array();
  }

  /** Where every backend keeps this blob, relative to its root, with {@code /} between names. */
  public String path() {
    HexFormat hex = HexFormat.of();
    String name = hex.toHexDigits(sequence);
    return String.join(
        "/",
        hex.toHexDigits(prefix),
        hex.toHexDigits(writer),
        name.substring(0, SEQUENCE_DIGITS_IN_FOLDER),
        name);
  }

  @Override
  public String toString() {
    return path();
  }
}
