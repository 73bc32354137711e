package io.sealgate.engine.cipher;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** The bare block cipher in one direction, applied to many blocks in one call. Not thread-safe. */
final class Aes {
  static final int BLOCK_BYTES = 16;

  private final Cipher cipher;

  // ECB is the building block here: XTS and EME2 mask every block before and after it.
  @SuppressWarnings("InsecureCryptoUsage")
  private Aes(int mode, byte[] key, int offset, int length) {
    try {
      cipher = Cipher.getInstance("AES/ECB/NoPadding");
      cipher.init(mode, new SecretKeySpec(key, offset, length, "AES"));
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException("cannot set up AES", e);
    }
  }

  static Aes encrypting(byte[] key, int offset, int length) {
    return new Aes(Cipher.ENCRYPT_MODE, key, offset, length);
  }

  static Aes decrypting(byte[] key, int offset, int length) {
    return new Aes(Cipher.DECRYPT_MODE, key, offset, length);
  }

  /** The arrays should differ: the JDK copies its input when they do not. */
  void apply(byte[] in, int inOffset, int length, byte[] out, int outOffset) {
    try {
      cipher.update(in, inOffset, length, out, outOffset);
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException("no room for AES output", e);
    }
  }

  Word apply(Word word) {
    byte[] in = new byte[BLOCK_BYTES];
    byte[] out = new byte[BLOCK_BYTES];
    word.write(in, 0);
    apply(in, 0, BLOCK_BYTES, out, 0);
    return Word.read(out, 0);
  }
}
