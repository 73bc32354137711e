package io.sealgate.engine.object;

import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Entropy;

/** An estimate of how much content looks random, from 4 KiB of every 64. */
public record Randomness(long assessedBytes, long randomBytes) {
  static final Randomness NONE = new Randomness(0, 0);

  private static final int SAMPLE_BYTES = BlockSize.KIB_4.bytes();

  /** Takes in the next piece. One that is too short to judge is left out. */
  Randomness with(byte[] plain, int offset, int length) {
    int places = length / SAMPLE_BYTES;
    if (places == 0) {
      return this;
    }
    // The place moves on, so that a header in every piece does not speak for all of it.
    int place = (int) (assessedBytes / BlockSize.MAX_BYTES % places);
    boolean random = Entropy.looksRandom(plain, offset + place * SAMPLE_BYTES, BlockSize.KIB_4);
    return new Randomness(assessedBytes + length, randomBytes + (random ? length : 0));
  }
}
