package io.sealgate.engine.seal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.params.HKDFParameters;

/** One version of a volume's key. It seals nothing itself: each epoch derives its own keys. */
public final class VolumeKey {
  private static final int BYTES = 32;

  private final UUID version;
  private final BiFunction<Epoch, byte[], HKDFParameters> derivation;

  public VolumeKey(UUID version, byte[] secret) {
    this(version, fromSecret(secret.clone()));
  }

  private VolumeKey(UUID version, BiFunction<Epoch, byte[], HKDFParameters> derivation) {
    this.version = version;
    this.derivation = derivation;
  }

  /**
   * As much of a key as opens some epochs, and no other.
   *
   * @param epochKeys by an epoch's salt: what HKDF's first step makes of it and the volume key
   */
  public static VolumeKey ofEpochs(UUID version, Map<UUID, byte[]> epochKeys) {
    Map<UUID, byte[]> held = Map.copyOf(epochKeys);
    return new VolumeKey(
        version,
        (epoch, info) -> {
          byte[] key = held.get(new UUID(epoch.saltHigh(), epoch.saltLow()));
          if (key == null) {
            throw new IllegalArgumentException("the key of that epoch is not among those held");
          }
          return HKDFParameters.skipExtractParameters(key, info);
        });
  }

  private static BiFunction<Epoch, byte[], HKDFParameters> fromSecret(byte[] secret) {
    if (secret.length != BYTES) {
      throw new IllegalArgumentException("a volume key is " + BYTES + " bytes");
    }
    return (epoch, info) -> new HKDFParameters(secret, epoch.salt(), info);
  }

  /** A version's id as it is stored. */
  public static byte[] bytesOf(UUID version) {
    return ByteBuffer.allocate(16)
        .putLong(version.getMostSignificantBits())
        .putLong(version.getLeastSignificantBits())
        .array();
  }

  public static UUID versionOf(byte[] stored) {
    ByteBuffer bytes = ByteBuffer.wrap(stored);
    return new UUID(bytes.getLong(), bytes.getLong());
  }

  public UUID version() {
    return version;
  }

  byte[] derive(Epoch epoch, Purpose purpose) {
    if (!epoch.keyVersion().equals(version)) {
      throw new IllegalArgumentException("the epoch was sealed under another key version");
    }
    String info = "sealgate/1/" + epoch.scheme().label() + "/" + purpose.label();
    HKDFBytesGenerator hkdf = new HKDFBytesGenerator(new SHA256Digest());
    hkdf.init(derivation.apply(epoch, info.getBytes(US_ASCII)));
    byte[] key = new byte[purpose.keyBytes()];
    hkdf.generateBytes(key, 0, key.length);
    return key;
  }

  @Override
  public String toString() {
    return "VolumeKey[" + version + "]";
  }
}
