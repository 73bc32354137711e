package io.sealgate.simulation.model;

import com.google.protobuf.ByteString;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What each piece of the block volume, and of its snapshots, may hold. */
public final class DiskModel {
  /** Less than a block, so that some writes change only part of one. */
  public static final int PIECE_BYTES = 2048;

  public static final int PIECES = 96;
  public static final int SIZE_BYTES = PIECES * PIECE_BYTES;

  private static final ByteString ZEROS = ByteString.copyFrom(new byte[PIECE_BYTES]);

  /** For each piece, the values that it may have. */
  public record Image(List<List<ByteString>> pieces) {
    public boolean allows(byte[] disk) {
      return IntStream.range(0, PIECES).allMatch(i -> pieces.get(i).contains(piece(disk, i)));
    }
  }

  private final boolean writeBack;
  private final List<Register<ByteString>> pieces;
  private final SortedMap<String, Image> snapshots = new TreeMap<>();
  private long flushed;

  public DiskModel(boolean writeBack) {
    this.writeBack = writeBack;
    this.pieces =
        IntStream.range(0, PIECES).mapToObj(i -> new Register<>("piece " + i, ZEROS)).toList();
  }

  public boolean isWriteBack() {
    return writeBack;
  }

  public List<Register<ByteString>.Write> beginWrite(int first, byte[] bytes) {
    return IntStream.range(0, bytes.length / PIECE_BYTES)
        .mapToObj(i -> pieces.get(first + i).begin(piece(bytes, i)))
        .toList();
  }

  public void observe(long begun, int first, byte[] bytes) {
    for (int i = 0; i < bytes.length / PIECE_BYTES; i++) {
      pieces.get(first + i).observe(begun, piece(bytes, i)::equals);
    }
  }

  public void flushed(long begun) {
    flushed = Math.max(flushed, begun);
  }

  /** Earlier logins can change nothing from now on, and their write cache may have been lost. */
  public void loggedIn(long begun) {
    for (Register<ByteString> piece : pieces) {
      piece.fence(begun);
      piece.doubtSince(durableSince());
    }
  }

  /** What the root may cover at this instant. */
  public Image durable() {
    return new Image(pieces.stream().map(piece -> piece.valuesSince(durableSince())).toList());
  }

  public SortedMap<String, Image> snapshots() {
    return snapshots;
  }

  public void restore(String snapshot) {
    Image image = snapshots.get(snapshot);
    for (int i = 0; i < PIECES; i++) {
      pieces.get(i).replaceWith(image.pieces().get(i));
    }
    flushed(Moment.now());
  }

  private long durableSince() {
    return writeBack ? flushed : Moment.now();
  }

  private static ByteString piece(byte[] bytes, int index) {
    return ByteString.copyFrom(bytes, index * PIECE_BYTES, PIECE_BYTES);
  }
}
