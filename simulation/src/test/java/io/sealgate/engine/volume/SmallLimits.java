package io.sealgate.engine.volume;

/** Lets a few small writes fill a phase, a journal, an epoch and a blob. */
final class SmallLimits {
  static final Limits DEFAULT =
      new Limits(64 << 10, 4, 24, 3, 256 << 10, 16, 16 << 10, 8, 32 << 10);

  private SmallLimits() {}
}
