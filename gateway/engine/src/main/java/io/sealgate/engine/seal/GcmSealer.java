package io.sealgate.engine.seal;

import io.sealgate.engine.cipher.Gcm;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The scheme {@code merkle}: AES-256-GCM, with every tag as a leaf. */
final class GcmSealer implements BlockSealer {
  private final Gcm gcm;
  private final byte[] borrowed = new byte[Gcm.TAG_BYTES];

  GcmSealer(Gcm gcm) {
    this.gcm = gcm;
  }

  @Override
  public byte[] seal(
      Nonce nonce, byte[] plain, int plainOffset, int length, byte[] sealed, int sealedOffset) {
    gcm.seal(nonce.toBytes(), plain, plainOffset, length, sealed, sealedOffset);
    int end = sealedOffset + length;
    return Arrays.copyOfRange(sealed, end, end + Gcm.TAG_BYTES);
  }

  @Override
  public boolean open(
      Nonce nonce,
      byte @Nullable [] leaf,
      byte[] sealed,
      int sealedOffset,
      int length,
      byte[] plain,
      int plainOffset) {
    if (leaf == null) {
      return false;
    }
    // The JDK is fastest given ciphertext and tag in one piece.
    int end = sealedOffset + length;
    System.arraycopy(sealed, end, borrowed, 0, Gcm.TAG_BYTES);
    System.arraycopy(leaf, 0, sealed, end, Gcm.TAG_BYTES);
    boolean authentic =
        gcm.open(nonce.toBytes(), sealed, sealedOffset, length + Gcm.TAG_BYTES, plain, plainOffset);
    System.arraycopy(borrowed, 0, sealed, end, Gcm.TAG_BYTES);
    return authentic;
  }
}
