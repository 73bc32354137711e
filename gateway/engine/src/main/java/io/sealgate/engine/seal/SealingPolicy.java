package io.sealgate.engine.seal;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.random.RandomGenerator;

/**
 * How new data is to be sealed.
 *
 * @param salts anything but a cryptographic generator is for tests alone: a repeated salt repeats
 *     every key and nonce of its epoch
 */
public record SealingPolicy(
    VolumeKey key, Scheme scheme, BlockSize blockSize, RandomGenerator salts) {
  private static final SecureRandom RANDOM = new SecureRandom();

  public SealingPolicy(VolumeKey key, Scheme scheme, BlockSize blockSize) {
    this(key, scheme, blockSize, RANDOM);
  }

  public boolean sealsLike(SealingPolicy other) {
    return scheme == other.scheme
        && blockSize == other.blockSize
        && key.version().equals(other.key.version());
  }

  Epoch drawEpoch() {
    ByteBuffer salt = ByteBuffer.allocate(16);
    salts.nextBytes(salt.array());
    return new Epoch(scheme, blockSize, key.version(), salt.getLong(), salt.getLong());
  }
}
