package io.sealgate.simulation.model;

/** A promise that the product has broken. */
public final class Violation extends AssertionError {
  private static final long serialVersionUID = 1L;

  /** Which one. */
  public enum Kind {
    LOST_WRITE,
    WRONG_BYTE,
    REUSED_NONCE,
    FALSE_ALARM,
    BROKEN_CHECKPOINT
  }

  private final Kind kind;

  public Violation(Kind kind, String detail) {
    super(kind + ": " + detail);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
