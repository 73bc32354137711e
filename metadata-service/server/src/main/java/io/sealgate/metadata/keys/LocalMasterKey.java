package io.sealgate.metadata.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** A master key held in memory. A wrapped secret is a random nonce, then AES-256-GCM's output. */
final class LocalMasterKey implements MasterKey {
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final Secret key;
  private final SecretKey wrappingKey;

  LocalMasterKey(Secret key) {
    this.key = key;
    this.wrappingKey = new SecretKeySpec(key.derive("sealgate key wrapping v1"), "AES");
  }

  @Override
  public byte[] fingerprint() {
    return key.fingerprint();
  }

  @Override
  public byte[] wrap(Purpose purpose, String id, Secret secret) {
    byte[] nonce = Randomness.bytes(NONCE_BYTES);
    try {
      byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, purpose, id).doFinal(secret.reveal());
      return ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("AES-GCM is not available", e);
    }
  }

  @Override
  public Secret unwrap(Purpose purpose, String id, byte[] wrapped) {
    try {
      Cipher cipher = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(wrapped, NONCE_BYTES), purpose, id);
      return new Secret(cipher.doFinal(wrapped, NONCE_BYTES, wrapped.length - NONCE_BYTES));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IllegalStateException("the master key does not open " + purpose + " " + id, e);
    }
  }

  private Cipher cipher(int mode, byte[] nonce, Purpose purpose, String id)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, wrappingKey, new GCMParameterSpec(TAG_BITS, nonce));
    cipher.updateAAD((purpose.name() + ":" + id).getBytes(UTF_8));
    return cipher;
  }
}
