package io.sealgate.gateway.store;

import io.sealgate.contract.Refusal;
import java.io.IOException;

/** The metadata service declined a change, and nothing was changed. */
public final class RefusedException extends IOException {
  private static final long serialVersionUID = 1L;

  private final Refusal refusal;

  public RefusedException(Refusal refusal) {
    super(refusal.name());
    this.refusal = refusal;
  }

  public Refusal refusal() {
    return refusal;
  }
}
