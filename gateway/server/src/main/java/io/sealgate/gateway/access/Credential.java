package io.sealgate.gateway.access;

import io.sealgate.contract.GetCredentialResponse;
import io.sealgate.contract.User;
import java.util.function.BooleanSupplier;

/** An access key's secret, and its user's rights as they were a moment ago. Thread-safe. */
public final class Credential {
  private final GetCredentialResponse answer;
  private final Term term;
  private final BooleanSupplier leased;
  private final Runnable onFirstUse;
  private volatile boolean used;

  Credential(GetCredentialResponse answer, Term term, BooleanSupplier leased, Runnable onFirstUse) {
    this.answer = answer;
    this.term = term;
    this.leased = leased;
    this.onFirstUse = onFirstUse;
  }

  public User user() {
    return answer.getUser();
  }

  public String secretAccessKey() {
    return answer.getSecretAccessKey();
  }

  /** Once false, this must not be acted on again: its user may have been cut off. */
  public boolean isCurrent() {
    return !term.isOver() && leased.getAsBoolean();
  }

  /** If true, whoever cuts users off waits for {@link #endChange}. False unless this is current. */
  public boolean tryBeginChange() {
    term.addChange();
    if (isCurrent()) {
      return true;
    }
    term.removeChange();
    return false;
  }

  public void endChange() {
    term.removeChange();
  }

  /** Call it once a signature has matched: a key's id alone is no secret. */
  public void noteUse() {
    if (!used) {
      used = true;
      onFirstUse.run();
    }
  }
}
