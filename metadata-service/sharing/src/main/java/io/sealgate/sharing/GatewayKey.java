package io.sealgate.sharing;

import java.util.HexFormat;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** The key with which a deployment's gateways sign roots. It is bare Ed25519, for speed. */
public final class GatewayKey {
  private final Ed25519PrivateKeyParameters key;
  private final String publicKeyHex;

  public GatewayKey(byte[] privateKey) {
    key = new Ed25519PrivateKeyParameters(privateKey);
    publicKeyHex = HexFormat.of().formatHex(key.generatePublicKey().getEncoded());
  }

  public String publicKeyHex() {
    return publicKeyHex;
  }

  byte[] sign(byte[] statement) {
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    key.sign(Ed25519.Algorithm.Ed25519, null, statement, 0, statement.length, signature, 0);
    return signature;
  }

  static boolean verify(String publicKeyHex, byte[] statement, byte[] signature) {
    return publicKeyHex.length() == 2 * Ed25519.PUBLIC_KEY_SIZE
        && signature.length == Ed25519.SIGNATURE_SIZE
        && Ed25519.verify(
            signature, 0, HexFormat.of().parseHex(publicKeyHex), 0, statement, 0, statement.length);
  }
}
