package io.sealgate.direct;

import java.io.IOException;

/**
 * A request was refused, or its answer cannot be trusted. The message is a sentence for the user.
 */
public class DirectException extends IOException {
  private static final long serialVersionUID = 1L;

  DirectException(String sentence) {
    super(sentence);
  }

  DirectException(String sentence, Throwable cause) {
    super(sentence, cause);
  }
}
