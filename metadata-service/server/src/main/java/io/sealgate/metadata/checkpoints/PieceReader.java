package io.sealgate.metadata.checkpoints;

import io.sealgate.sharing.checkpoint.CheckpointHead.Pieces;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Opens a checkpoint's pieces, which lie end to end and have been checked against its head. */
public final class PieceReader extends InputStream {
  private final InputStream sealed;
  private final Pieces pieces;
  private final CheckpointKey key;
  private ByteBuffer plain = ByteBuffer.allocate(0);
  private int next;

  public PieceReader(InputStream sealed, Pieces pieces, CheckpointKey key) {
    this.sealed = sealed;
    this.pieces = pieces;
    this.key = key;
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? Byte.toUnsignedInt(plain.get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !hasMore()) {
      return -1;
    }
    int some = Math.min(length, plain.remaining());
    plain.get(into, offset, some);
    return some;
  }

  private boolean hasMore() throws IOException {
    while (!plain.hasRemaining() && next < pieces.count()) {
      sealed.skipNBytes(Pieces.DIGEST_BYTES);
      plain =
          ByteBuffer.wrap(
              key.open(next, sealed.readNBytes(pieces.lengthOf(next) - Pieces.DIGEST_BYTES)));
      next++;
    }
    return plain.hasRemaining();
  }
}
