package io.sealgate.metadata.checkpoints;

import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import io.sealgate.sharing.checkpoint.CheckpointHead.Pieces;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

/** Cuts a stream into sealed pieces, each chained to the one before by its digest. */
final class PieceWriter extends OutputStream {
  private static final int PIECE_BYTES = 2 << 20;

  /** Takes each piece in turn. */
  interface Sink {
    void accept(int number, ByteString piece) throws IOException;
  }

  private final CheckpointKey key;
  private final Sink sink;
  private final ByteBuffer plain =
      ByteBuffer.allocate(PIECE_BYTES - Pieces.DIGEST_BYTES - CheckpointKey.OVERHEAD_BYTES);
  private byte[] lastDigest = new byte[Pieces.DIGEST_BYTES];
  private int count;
  private long totalBytes;

  PieceWriter(CheckpointKey key, Sink sink) {
    this.key = key;
    this.sink = sink;
  }

  @Override
  public void write(int value) throws IOException {
    makeRoom();
    plain.put((byte) value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      makeRoom();
      int some = Math.min(plain.remaining(), length - done);
      plain.put(bytes, offset + done, some);
      done += some;
    }
  }

  /** Sends the last piece. */
  Pieces finish(long prefix, long writer) throws IOException {
    send();
    HexFormat hex = HexFormat.of();
    return new Pieces(
        hex.toHexDigits(prefix),
        hex.toHexDigits(writer),
        PIECE_BYTES,
        totalBytes,
        hex.formatHex(lastDigest));
  }

  private void makeRoom() throws IOException {
    if (!plain.hasRemaining()) {
      send();
    }
  }

  private void send() throws IOException {
    byte[] sealed = key.seal(count, Arrays.copyOf(plain.array(), plain.position()));
    ByteString piece = ByteString.copyFrom(lastDigest).concat(ByteString.copyFrom(sealed));
    lastDigest =
        Hashing.sha256().newHasher().putBytes(lastDigest).putBytes(sealed).hash().asBytes();
    totalBytes += piece.size();
    plain.clear();
    sink.accept(count++, piece);
  }
}
