package io.sealgate.scsi;

/**
 * A command whose descriptor block has been checked.
 *
 * @param dataOutBytes how much it asks the initiator for
 * @param dataInBytes how much of the disk it returns
 */
record Plan(int dataOutBytes, int dataInBytes, Step step) {
  Plan(int dataOutBytes, Step step) {
    this(dataOutBytes, 0, step);
  }

  /** Runs on a worker thread, and may block. Returning means GOOD. */
  interface Step {
    void run(Request request) throws CommandFailure;
  }

  static Plan of(Step step) {
    return new Plan(0, step);
  }

  static Plan failing(CommandFailure failure) {
    return of(request -> {
      throw failure;
    });
  }
}
