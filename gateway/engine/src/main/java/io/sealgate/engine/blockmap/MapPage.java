package io.sealgate.engine.blockmap;

/** A page of a block volume. Never changed once made. */
public sealed interface MapPage permits Leaf, Branch, Delta {
  byte[] encode();

  /** About how much of the heap the page takes. */
  int memoryBytes();

  static MapPage decode(byte[] page) {
    Decoder in = new Decoder(page);
    int kind = in.smallNumber();
    return switch (kind) {
      case Leaf.KIND -> Leaf.read(in);
      case Branch.KIND -> Branch.read(in);
      case Delta.KIND -> Delta.read(in);
      default -> throw new IllegalArgumentException("page kind " + kind + " is not a volume's");
    };
  }
}
