package io.sealgate.engine.seal;

import io.sealgate.engine.cipher.Gcm;
import io.sealgate.engine.cipher.Xts;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/**
 * The scheme {@code merkle-xts}: AES-256-XTS, with a hash of every sealed block as its leaf. No tag
 * is trusted, so even someone who holds the key cannot make another block fit a root.
 */
final class XtsSealer implements BlockSealer {
  private final int blockBytes;
  private final Xts xts;
  private final Gcm shortBlocks;

  XtsSealer(VolumeKey key, Epoch epoch) {
    blockBytes = epoch.blockSize().bytes();
    xts = new Xts(key.derive(epoch, Purpose.XTS_BLOCK));
    shortBlocks = new Gcm(key.derive(epoch, Purpose.GCM_BLOCK));
  }

  @Override
  public byte[] seal(
      Nonce nonce, byte[] plain, int plainOffset, int length, byte[] sealed, int sealedOffset) {
    if (length == blockBytes) {
      xts.encrypt(nonce.toBytes(), plain, plainOffset, length, sealed, sealedOffset);
    } else {
      shortBlocks.seal(nonce.toBytes(), plain, plainOffset, length, sealed, sealedOffset);
    }
    return HashLabel.LEAF.hash(sealed, sealedOffset, length);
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
    if (leaf == null
        || !MessageDigest.isEqual(leaf, HashLabel.LEAF.hash(sealed, sealedOffset, length))) {
      return false;
    }
    if (length == blockBytes) {
      xts.decrypt(nonce.toBytes(), sealed, sealedOffset, length, plain, plainOffset);
    } else {
      shortBlocks.decryptUnchecked(
          nonce.toBytes(), sealed, sealedOffset, length, plain, plainOffset);
    }
    return true;
  }
}
