package io.sealgate.engine.seal;

import io.sealgate.engine.cipher.Gcm;
import java.nio.ByteBuffer;

/**
 * The nonce or tweak of a block. Within an epoch, each may seal only one plaintext, ever.
 *
 * @param blockIndex the block's place within its part
 * @param counter how often the block was sealed before in this epoch
 */
public record Nonce(long blockIndex, int counter) {
  /** The only nonce that a block of an object has, since each part draws a new epoch. */
  public static Nonce first(long blockIndex) {
    return new Nonce(blockIndex, 0);
  }

  byte[] toBytes() {
    return ByteBuffer.allocate(Gcm.NONCE_BYTES).putLong(blockIndex).putInt(counter).array();
  }
}
