package io.sealgate.simulation.model;

/** Orders the beginnings and ends of requests, also those at one instant of simulated time. */
public final class Moment {
  static final long NEVER = Long.MAX_VALUE;

  private static long last;

  private Moment() {}

  public static long now() {
    return ++last;
  }
}
