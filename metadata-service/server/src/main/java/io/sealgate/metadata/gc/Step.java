package io.sealgate.metadata.gc;

import io.sealgate.contract.GcTask;

/** What came of one look at a collection. */
sealed interface Step {
  /** The phase is over. */
  record Done() implements Step {}

  /** The phase can go on at once, from there. */
  record Moved(Cursor to) implements Step {}

  /** It is for someone else to act. */
  record Waiting() implements Step {}

  /** Once the gateway has done this, the phase goes on from there. */
  record Task(GcTask.Builder work, Cursor then) implements Step {}

  /** The collection ends here. */
  record Stopped(String problem) implements Step {}
}
