package io.sealgate.simulation.machine;

import java.security.SecureRandom;
import java.util.Random;

/** Stands in for the product's secure generators, so that the seed fixes ids, keys and salts. */
public final class SeededRandom extends SecureRandom {
  private static final long serialVersionUID = 1L;

  /** One stream for all, so that a gateway that restarts draws new values, as a real one does. */
  private static volatile Random stream = new Random(0);

  public static void restart(Random from) {
    stream = from;
  }

  @Override
  public void nextBytes(byte[] bytes) {
    stream.nextBytes(bytes);
  }
}
