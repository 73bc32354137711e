package io.sealgate.simulation.machine;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Seeded choices. */
public record Dice(Random random) {
  /** Another series, so that the number of its draws does not shift this one's. */
  public Dice split() {
    return new Dice(new Random(random.nextLong()));
  }

  public boolean percent(double chance) {
    return random.nextDouble(100) < chance;
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  /** Both ends included. */
  public int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  public Duration micros(int least, int most) {
    return Duration.ofNanos(1000L * between(least, most));
  }

  public <T> T among(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  public byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(random.nextLong()).nextBytes(bytes);
    return bytes;
  }

  /** Never the same twice. Half of it looks random, since two schemes treat that differently. */
  public byte[] content(int length) {
    byte[] bytes = noise(length);
    if (random.nextBoolean()) {
      for (int at = 61; at < length; at++) {
        bytes[at] = bytes[at - 61];
      }
    }
    return bytes;
  }
}
