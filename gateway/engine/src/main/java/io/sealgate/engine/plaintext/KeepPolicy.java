package io.sealgate.engine.plaintext;

/**
 * Which decrypted blocks of a volume may stay in memory.
 *
 * @param thresholdRequests the longest reuse distance that a block is kept for: the number of the
 *     volume's requests between two that touch it. Only the reuse modes have one.
 */
public record KeepPolicy(Mode mode, long thresholdRequests) {
  public static final long MAX_THRESHOLD_REQUESTS = 1L << 30;

  public static final KeepPolicy ALWAYS_SEAL = new KeepPolicy(Mode.ALWAYS_SEAL, 0);
  public static final KeepPolicy KEEP = new KeepPolicy(Mode.KEEP, 0);
  public static final KeepPolicy SECURITY = new KeepPolicy(Mode.REUSE_SECURITY, 512);
  public static final KeepPolicy PERFORMANCE = new KeepPolicy(Mode.REUSE_PERFORMANCE, 4096);

  public enum Mode {
    ALWAYS_SEAL,
    /** From first use until the memory limit evicts it. */
    KEEP,
    /** Keeps the blocks of streams that are nearly always reused within the threshold. */
    REUSE_SECURITY,
    /** Keeps those of doubtful streams too. */
    REUSE_PERFORMANCE
  }

  public KeepPolicy {
    if (thresholdRequests < 0 || thresholdRequests > MAX_THRESHOLD_REQUESTS) {
      throw new IllegalArgumentException(
          "a reuse threshold is 0 to %d requests, not %d"
              .formatted(MAX_THRESHOLD_REQUESTS, thresholdRequests));
    }
  }

  public KeepPolicy withThreshold(long requests) {
    return new KeepPolicy(mode, requests);
  }
}
