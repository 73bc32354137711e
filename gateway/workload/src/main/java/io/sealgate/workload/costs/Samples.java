package io.sealgate.workload.costs;

import java.util.SplittableRandom;

/** Made-up contents to time the schemes on. Each is a whole number of blocks of every size. */
final class Samples {
  private static final int BYTES = 256 << 10;
  private static final int NOISY_FRONT_BYTES = 1024;
  private static final int WORDS = 2000;

  private Samples() {}

  static byte[] noise() {
    byte[] noise = new byte[BYTES];
    new SplittableRandom(1).nextBytes(noise);
    return noise;
  }

  /** Words of a few letters, some far more common than others. */
  static byte[] text() {
    SplittableRandom choice = new SplittableRandom(2);
    byte[] text = new byte[BYTES];
    for (int at = 0; at < BYTES; ) {
      SplittableRandom word = new SplittableRandom((long) Math.pow(WORDS, choice.nextDouble()));
      for (int left = word.nextInt(2, 10); left >= 0 && at < BYTES; left--) {
        text[at++] = (byte) (left == 0 ? ' ' : word.nextInt('a', 'z' + 1));
      }
    }
    return text;
  }

  static byte[] textAfterNoise(int blockBytes) {
    byte[] noise = noise();
    byte[] text = text();
    for (int at = 0; at < BYTES; at += blockBytes) {
      System.arraycopy(noise, at, text, at, NOISY_FRONT_BYTES);
    }
    return text;
  }
}
