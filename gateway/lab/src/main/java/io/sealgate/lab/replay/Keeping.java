package io.sealgate.lab.replay;

import io.sealgate.engine.plaintext.KeepPolicy;

/** Which plaintext a replay keeps: one of a volume's policies, or the oracle's choice. */
public enum Keeping {
  ALWAYS_SEAL(KeepPolicy.ALWAYS_SEAL),
  KEEP(KeepPolicy.KEEP),
  SECURITY(KeepPolicy.SECURITY),
  PERFORMANCE(KeepPolicy.PERFORMANCE),
  /** Takes only its default threshold from the policy. */
  ORACLE(KeepPolicy.SECURITY);

  public static final long MAX_THRESHOLD_REQUESTS = KeepPolicy.MAX_THRESHOLD_REQUESTS;

  @SuppressWarnings("ImmutableEnumChecker")
  private final KeepPolicy policy;

  Keeping(KeepPolicy policy) {
    this.policy = policy;
  }

  public boolean hasThreshold() {
    return this != ALWAYS_SEAL && this != KEEP;
  }

  public long defaultThresholdRequests() {
    return policy.thresholdRequests();
  }

  KeepPolicy policy(long thresholdRequests) {
    return policy.withThreshold(thresholdRequests);
  }
}
