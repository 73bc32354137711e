package io.sealgate.gateway.s3.checksum;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A running checksum or digest, for one thread. */
public interface Hasher {
  void update(byte[] bytes, int offset, int length);

  /** Returns the value, big-endian as S3 encodes it, and starts afresh. */
  byte[] finish();

  /** One of the digests that every JDK has. */
  static Hasher digest(String algorithm) {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
    return new Hasher() {
      @Override
      public void update(byte[] bytes, int offset, int length) {
        digest.update(bytes, offset, length);
      }

      @Override
      public byte[] finish() {
        byte[] value = digest.digest();
        // Until it is reset, a digest holds the last bytes of its input.
        digest.reset();
        return value;
      }
    };
  }

  static Hasher md5() {
    return digest("MD5");
  }

  static Hasher sha256() {
    return digest("SHA-256");
  }

  default Hasher add(byte[] bytes) {
    update(bytes, 0, bytes.length);
    return this;
  }

  default String finishHex() {
    return HexFormat.of().formatHex(finish());
  }
}
