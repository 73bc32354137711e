package io.sealgate.workload.meter;

/** Hashes of places in files. They spread well, and keep nothing secret. */
final class Places {
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private Places() {}

  /** Chains: the result may be the seed of another call. The mixing is that of SplitMix64. */
  static long hash(long seed, long place) {
    long bits = seed + (place + 1) * GOLDEN_RATIO;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }

  static long seedOf(long file) {
    return hash(0, file);
  }
}
