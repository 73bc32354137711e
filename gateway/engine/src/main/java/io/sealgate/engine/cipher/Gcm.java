package io.sealgate.engine.cipher;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The JDK's AES-GCM with 96-bit nonces and full tags. The caller must never seal twice under one
 * nonce. Not thread-safe.
 */
public final class Gcm {
  public static final int NONCE_BYTES = 12;
  public static final int TAG_BYTES = 16;

  private static final int WARM_UP_CALLS = 20_000;

  private final SecretKeySpec key;
  private final Cipher cipher;

  public Gcm(byte[] key) {
    this.key = new SecretKeySpec(key, "AES");
    try {
      this.cipher = Cipher.getInstance("AES/GCM/NoPadding");
    } catch (GeneralSecurityException e) {
      throw broken(e);
    }
  }

  /**
   * Gets the JVM to compile GCM. It uses the processor's AES instructions only in compiled code,
   * and compiles by the number of calls, so large blocks alone would stay slow for minutes.
   */
  public static void warmUp() {
    Gcm gcm = new Gcm(new byte[32]);
    byte[] nonce = new byte[Aes.BLOCK_BYTES];
    byte[] plain = new byte[1024];
    byte[] sealed = new byte[plain.length + TAG_BYTES];
    for (int call = 0; call < WARM_UP_CALLS; call++) {
      new Word(call, 0).write(nonce, 0);
      gcm.seal(nonce, plain, 0, plain.length, sealed, 0);
      if (!gcm.open(nonce, sealed, 0, sealed.length, plain, 0)) {
        throw new IllegalStateException("AES-GCM does not open what it sealed");
      }
    }
  }

  /** Writes the ciphertext and then the tag. */
  public void seal(byte[] nonce, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
    try {
      start(Cipher.ENCRYPT_MODE, nonce).doFinal(in, inOffset, length, out, outOffset);
    } catch (GeneralSecurityException e) {
      throw broken(e);
    }
  }

  /** Takes the ciphertext and then the tag. On false, the output must not be used. */
  public boolean open(
      byte[] nonce, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
    try {
      start(Cipher.DECRYPT_MODE, nonce).doFinal(in, inOffset, length, out, outOffset);
      return true;
    } catch (AEADBadTagException e) {
      return false;
    } catch (GeneralSecurityException e) {
      throw broken(e);
    }
  }

  /** Decrypts with no check at all, for ciphertext that something else has authenticated. */
  public void decryptUnchecked(
      byte[] nonce, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
    // SP 800-38D, 7.1: the key stream starts at the nonce followed by the 32-bit counter 2.
    byte[] firstCounter = Arrays.copyOf(nonce, Aes.BLOCK_BYTES);
    firstCounter[Aes.BLOCK_BYTES - 1] = 2;
    try {
      Cipher counterMode = Cipher.getInstance("AES/CTR/NoPadding");
      counterMode.init(Cipher.DECRYPT_MODE, key, new IvParameterSpec(firstCounter));
      counterMode.doFinal(in, inOffset, length, out, outOffset);
    } catch (GeneralSecurityException e) {
      throw broken(e);
    }
  }

  /** GMAC: the tag of an empty message with {@code in} as its associated data. */
  public byte[] mac(byte[] nonce, byte[] in, int offset, int length) {
    try {
      start(Cipher.ENCRYPT_MODE, nonce).updateAAD(in, offset, length);
      return cipher.doFinal();
    } catch (GeneralSecurityException e) {
      throw broken(e);
    }
  }

  public boolean verifyMac(byte[] nonce, byte[] in, int offset, int length, byte[] tag) {
    try {
      start(Cipher.DECRYPT_MODE, nonce).updateAAD(in, offset, length);
      cipher.doFinal(tag);
      return true;
    } catch (AEADBadTagException e) {
      return false;
    } catch (GeneralSecurityException e) {
      throw broken(e);
    }
  }

  private Cipher start(int mode, byte[] nonce) throws GeneralSecurityException {
    cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce, 0, NONCE_BYTES));
    return cipher;
  }

  private static IllegalStateException broken(GeneralSecurityException cause) {
    return new IllegalStateException("AES-GCM was misused or is missing", cause);
  }
}
