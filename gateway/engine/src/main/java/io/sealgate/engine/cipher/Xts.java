package io.sealgate.engine.cipher;

import java.util.Arrays;

/**
 * XTS-AES (IEEE 1619) for whole AES blocks. It gives no integrity. Not thread-safe.
 *
 * <p>The JDK has no XTS, and Bouncy Castle's AES is some thirty times slower than the JDK's.
 */
public final class Xts {
  private final Aes encrypt;
  private final Aes decrypt;
  private final Aes tweaks;

  /** Takes the data key followed by the tweak key. */
  public Xts(byte[] key) {
    int half = key.length / 2;
    encrypt = Aes.encrypting(key, 0, half);
    decrypt = Aes.decrypting(key, 0, half);
    tweaks = Aes.encrypting(key, half, half);
  }

  /** The tweak is padded with zeros to 16 bytes. The input is left as it was. */
  public void encrypt(
      byte[] tweak, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
    apply(encrypt, tweak, in, inOffset, length, out, outOffset);
  }

  public void decrypt(
      byte[] tweak, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
    apply(decrypt, tweak, in, inOffset, length, out, outOffset);
  }

  private void apply(
      Aes aes, byte[] tweak, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
    if (length % Aes.BLOCK_BYTES != 0 || tweak.length > Aes.BLOCK_BYTES) {
      throw new IllegalArgumentException("XTS takes whole AES blocks, and a tweak of at most one");
    }
    Word first = tweaks.apply(Word.read(Arrays.copyOf(tweak, Aes.BLOCK_BYTES), 0));
    try (Scratch scratch = Scratch.borrow(length)) {
      first.mask(in, inOffset, length, scratch.bytes(), 0);
      aes.apply(scratch.bytes(), 0, length, out, outOffset);
    }
    first.mask(out, outOffset, length, out, outOffset);
  }
}
