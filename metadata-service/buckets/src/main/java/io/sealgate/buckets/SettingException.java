package io.sealgate.buckets;

import io.sealgate.contract.SettingProblem;

/** A setting was declined, and nothing was changed. */
public final class SettingException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final SettingProblem problem;

  /** The sentence may quote the client, so it is not the message, which could be logged. */
  public SettingException(SettingProblem.Kind kind, String sentence) {
    super(kind.name());
    problem = SettingProblem.newBuilder().setKind(kind).setSentence(sentence).build();
  }

  static void check(boolean valid, SettingProblem.Kind kind, String sentence) {
    if (!valid) {
      throw new SettingException(kind, sentence);
    }
  }

  public SettingProblem problem() {
    return problem;
  }
}
