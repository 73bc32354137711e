package io.sealgate.engine.plaintext;

/**
 * What became of the watched blocks of one stream, or of one part of a stream.
 *
 * <p>That a block was reused is known early, and that it was not only once the threshold has
 * passed. So an outcome counts only then, or every stream would at first look better than it is.
 */
final class Profile {
  enum Group {
    NEVER,
    ALWAYS,
    DOUBTFUL
  }

  /** The share of outcomes that may go against "nearly always" and "nearly never". */
  private static final double EXCEPTIONS = 0.1;

  private static final int ENOUGH_OUTCOMES = 8;

  /** Older outcomes fade, so that a stream that changes its ways changes its group. */
  private static final int REMEMBERED_OUTCOMES = 32;

  private int watched;
  private int reusedWhileWatched;
  private int outcomes;
  private double reusedShare;

  void watch() {
    watched++;
  }

  void sawReuse() {
    reusedWhileWatched++;
  }

  void settle(boolean reused) {
    watched--;
    reusedWhileWatched -= reused ? 1 : 0;
    outcomes = Math.min(outcomes + 1, REMEMBERED_OUTCOMES);
    reusedShare += ((reused ? 1 : 0) - reusedShare) / outcomes;
  }

  Group group() {
    // If that many have come back already, no outcome of the others can change the answer.
    if (watched >= ENOUGH_OUTCOMES && reusedWhileWatched >= (1 - EXCEPTIONS) * watched) {
      return Group.ALWAYS;
    }
    if (outcomes < ENOUGH_OUTCOMES) {
      return Group.DOUBTFUL;
    }
    if (reusedShare <= EXCEPTIONS) {
      return Group.NEVER;
    }
    return reusedShare >= 1 - EXCEPTIONS ? Group.ALWAYS : Group.DOUBTFUL;
  }
}
