package io.sealgate.engine.plaintext;

import java.util.function.LongPredicate;

/** Tells which blocks will be used again soon enough to be worth keeping. */
public interface Forecast {
  /**
   * Called once for each of a volume's requests, in order, and never by two threads at once.
   *
   * @return a test of a block's offset in the file. It may be asked more than once, and after later
   *     requests have begun. Neither it nor this method may block.
   */
  LongPredicate expectedAgain(Access access);
}
