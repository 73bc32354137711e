package io.sealgate.recovery;

import java.io.IOException;

/** A recovery cannot go on. The message is a sentence for the operator. */
public final class RecoveryException extends IOException {
  private static final long serialVersionUID = 1L;

  RecoveryException(String sentence) {
    super(sentence);
  }
}
