package io.sealgate.sharing.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/**
 * Signs heads: the public key, the signature, and then the content. It is bare Ed25519, so that
 * nothing from a backend meets a parser before it is verified.
 */
public final class HeadSigner {
  private static final int CONTENT_START = Ed25519.PUBLIC_KEY_SIZE + Ed25519.SIGNATURE_SIZE;
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  /** Content, and whose it is. */
  record Verified(String signer, String content) {}

  private final Ed25519PrivateKeyParameters key;
  private final byte[] publicKey;

  /** The key must sign nothing else. */
  public HeadSigner(byte[] privateKey) {
    key = new Ed25519PrivateKeyParameters(privateKey);
    publicKey = key.generatePublicKey().getEncoded();
  }

  /** The public key is short enough to be its own. */
  public String fingerprint() {
    return HEX.formatHex(publicKey);
  }

  byte[] sign(byte[] content) {
    byte[] signed = Arrays.copyOf(publicKey, CONTENT_START + content.length);
    System.arraycopy(content, 0, signed, CONTENT_START, content.length);
    key.sign(Ed25519.Algorithm.Ed25519, null, content, 0, content.length, signed, publicKey.length);
    return signed;
  }

  /** Empty unless the kit's deployment signed it. */
  static Optional<String> contentOf(byte[] signed, RecoveryKit kit) {
    return verify(signed)
        .filter(verified -> verified.signer().equals(kit.signerFingerprint()))
        .map(Verified::content);
  }

  static Optional<Verified> verify(byte[] signed) {
    int length = signed.length - CONTENT_START;
    return length >= 0
            && Ed25519.verify(
                signed, Ed25519.PUBLIC_KEY_SIZE, signed, 0, signed, CONTENT_START, length)
        ? Optional.of(
            new Verified(
                HEX.formatHex(signed, 0, Ed25519.PUBLIC_KEY_SIZE),
                new String(signed, CONTENT_START, length, UTF_8)))
        : Optional.empty();
  }
}
