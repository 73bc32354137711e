package io.sealgate.metadata.keyproviders;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.sealgate.advisor.Choice;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.keys.Secret;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.security.Provider;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.spec.GCMParameterSpec;

/** The master key is an AES-256 key that a PKCS#11 token makes and never gives out. */
record Pkcs11Provider(String name, Pkcs11Token token) implements KeyProvider {
  static final String TYPE = "pkcs11";

  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  static Pkcs11Provider of(Section section) {
    section.allowOnly("library", "slot", "slot-index", "pin-file");
    return new Pkcs11Provider(section.name(), Pkcs11Token.of(section));
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public SealedKey seal(Secret catalogKey, Choice choice) {
    String label = "sealgate-" + HexFormat.of().formatHex(Randomness.bytes(8));
    return token.use((device, keys) -> {
      KeyGenerator generator = KeyGenerator.getInstance("AES", device);
      generator.init(256);
      keys.setEntry(label, new KeyStore.SecretKeyEntry(generator.generateKey()), null);
      Key key = find(keys, label);
      byte[] nonce = Randomness.bytes(NONCE_BYTES);
      byte[] sealed = gcm(device, Cipher.ENCRYPT_MODE, key, nonce).doFinal(catalogKey.reveal());
      return new SealedKey(
          fingerprint(device, key),
          label,
          ByteString.copyFrom(nonce).concat(ByteString.copyFrom(sealed)));
    });
  }

  @Override
  public Secret open(SealedKey sealed) {
    ByteString bytes = sealed.ciphertext();
    if (bytes.size() <= NONCE_BYTES) {
      throw KeyProviderException.damagedRecord();
    }
    return token.use((device, keys) -> {
      Key key = find(keys, sealed.reference());
      if (!fingerprint(device, key).equals(sealed.fingerprint())) {
        throw KeyProviderException.wrongKey(
            sealed.reference() + " at the provider " + name, sealed);
      }
      byte[] nonce = bytes.substring(0, NONCE_BYTES).toByteArray();
      return Secret.of(
          gcm(device, Cipher.DECRYPT_MODE, key, nonce)
              .doFinal(bytes.substring(NONCE_BYTES).toByteArray()));
    });
  }

  private Key find(KeyStore keys, String label) throws GeneralSecurityException {
    Key key = keys.getKey(label, null);
    if (key == null) {
      throw KeyProviderException.refused(
          "The token of the master key provider %s has no key labelled %s.".formatted(name, label));
    }
    return key;
  }

  /** The zero nonce only ever meets this one text, so repeating it reveals nothing. */
  private static Fingerprint fingerprint(Provider device, Key key) throws GeneralSecurityException {
    return Fingerprint.of(
        Secret.of(
            gcm(device, Cipher.ENCRYPT_MODE, key, new byte[NONCE_BYTES])
                .doFinal("sealgate fingerprint v1".getBytes(UTF_8))));
  }

  private static Cipher gcm(Provider device, int mode, Key key, byte[] nonce)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding", device);
    cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
    return cipher;
  }
}
