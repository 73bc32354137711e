package io.sealgate.engine.seal;

import io.sealgate.engine.cipher.Eme2;
import io.sealgate.engine.cipher.Gcm;
import org.jspecify.annotations.Nullable;

/**
 * The scheme {@code entropy}. Any change to a block sealed with a wide cipher makes it decrypt to
 * noise, so a block that decrypts to low entropy is authentic. Blocks that were noise to begin with
 * get a MAC as their leaf.
 */
final class EntropySealer implements BlockSealer {
  private final BlockSize blockSize;
  private final Eme2 eme2;
  private final Gcm macs;

  /** A short random string can pass the entropy test, so a short block never relies on it. */
  private final GcmSealer shortBlocks;

  EntropySealer(VolumeKey key, Epoch epoch) {
    blockSize = epoch.blockSize();
    eme2 = new Eme2(key.derive(epoch, Purpose.EME2_BLOCK));
    macs = new Gcm(key.derive(epoch, Purpose.LEAF_MAC));
    shortBlocks = new GcmSealer(new Gcm(key.derive(epoch, Purpose.GCM_BLOCK)));
  }

  @Override
  public byte @Nullable [] seal(
      Nonce nonce, byte[] plain, int plainOffset, int length, byte[] sealed, int sealedOffset) {
    if (length < blockSize.bytes()) {
      return shortBlocks.seal(nonce, plain, plainOffset, length, sealed, sealedOffset);
    }
    byte[] tweak = nonce.toBytes();
    eme2.encrypt(tweak, plain, plainOffset, length, sealed, sealedOffset);
    return Entropy.looksRandom(plain, plainOffset, blockSize)
        ? macs.mac(tweak, sealed, sealedOffset, length)
        : null;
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
    if (length < blockSize.bytes()) {
      return shortBlocks.open(nonce, leaf, sealed, sealedOffset, length, plain, plainOffset);
    }
    byte[] tweak = nonce.toBytes();
    if (leaf != null && !macs.verifyMac(tweak, sealed, sealedOffset, length, leaf)) {
      return false;
    }
    eme2.decrypt(tweak, sealed, sealedOffset, length, plain, plainOffset);
    return leaf != null || !Entropy.looksRandom(plain, plainOffset, blockSize);
  }
}
