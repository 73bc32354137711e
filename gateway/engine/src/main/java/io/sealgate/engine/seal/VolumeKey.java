package io.sealgate.engine.seal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.UUID;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.params.HKDFParameters;

/** One version of a volume's key. It seals nothing itself: each epoch derives its own keys. */
public final class VolumeKey {
  private static final int BYTES = 32;

  private final UUID version;
  private final byte[] secret;

  public VolumeKey(UUID version, byte[] secret) {
    if (secret.length != BYTES) {
      throw new IllegalArgumentException("a volume key is " + BYTES + " bytes");
    }
    this.version = version;
    this.secret = secret.clone();
  }

  public UUID version() {
    return version;
  }

  byte[] derive(Epoch epoch, Purpose purpose) {
    if (!epoch.keyVersion().equals(version)) {
      throw new IllegalArgumentException("the epoch was sealed under another key version");
    }
    byte[] salt =
        ByteBuffer.allocate(16).putLong(epoch.saltHigh()).putLong(epoch.saltLow()).array();
    String info = "sealgate/1/" + epoch.scheme().label() + "/" + purpose.label();
    HKDFBytesGenerator hkdf = new HKDFBytesGenerator(new SHA256Digest());
    hkdf.init(new HKDFParameters(secret, salt, info.getBytes(US_ASCII)));
    byte[] key = new byte[purpose.keyBytes()];
    hkdf.generateBytes(key, 0, key.length);
    return key;
  }

  @Override
  public String toString() {
    return "VolumeKey[" + version + "]";
  }
}
