package io.sealgate.buckets.policy;

/** A policy holds something that is not understood. */
public final class PolicyException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String sentence;

  PolicyException(String sentence) {
    super("malformed policy");
    this.sentence = sentence;
  }

  /** May quote the policy. */
  public String sentence() {
    return sentence;
  }
}
