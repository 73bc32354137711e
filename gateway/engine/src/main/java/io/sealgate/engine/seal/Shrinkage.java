package io.sealgate.engine.seal;

/** How the scheme {@code compress} wins the room for a block's tag, if it does. */
public enum Shrinkage {
  BY_ITS_FRONT,
  AS_A_WHOLE,
  /** The block needs a leaf. */
  TOO_LITTLE;

  /** Judges exactly one whole block, as the sealer would. */
  public static Shrinkage of(byte[] plain, int offset, BlockSize size) {
    return CompressSealer.shrinkage(plain, offset, size.bytes());
  }
}
