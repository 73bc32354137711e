package io.sealgate.advisor;

/** Puts the comparison of the present choice with the best into one sentence. */
record Reasons(Goal goal, Prediction present, Prediction best) {
  static String toWait(Situation situation) {
    return "There is too little traffic to advise on: %s of the %s that it takes have been written, so stay with %s for now."
        .formatted(
            Words.bytes(situation.workload().getWrites().getBytes()),
            Words.bytes(Advisor.ENOUGH_BYTES),
            situation.present());
  }

  String toStay() {
    double gain = 1 - goal.costOf(best) / goal.costOf(present);
    String measure = goal == Goal.SPEED ? "the engine's time" : "the integrity bytes";
    String comparison =
        gain >= 0.001
            ? "%s would save only %s of %s, which is within the error of %s"
                .formatted(
                    best.choice(), Words.percent(gain), measure, Words.percent(Advisor.ERROR))
            : "no other choice is predicted to cut " + measure;
    return "Stay with %s (%s): %s, and it %s."
        .formatted(
            present.choice(),
            goal == Goal.SPEED ? Words.speed(present) : Words.bytes(present.integrityBytes()),
            comparison,
            disclosure(present));
  }

  String toChange() {
    boolean leavesXts =
        present.choice().traits() == Scheme.MERKLE_XTS
            && best.choice().traits() != Scheme.MERKLE_XTS;
    return "Change to %s: against %s it %s, and it %s%s."
        .formatted(
            best.choice(),
            present.choice(),
            goal == Goal.SPEED ? timeSaved() : spaceSaved(),
            disclosure(best),
            leavesXts ? "; but only merkle-xts resists forgery by someone who holds the key" : "");
  }

  private String timeSaved() {
    return "saves %s of the engine's time (%s instead of %s, before network and disk)"
        .formatted(
            Words.percent(1 - best.engineSeconds() / present.engineSeconds()),
            Words.speed(best),
            Words.speed(present));
  }

  /**
   * Integrity bytes are a small part of the whole, and larger blocks may cost more than they save.
   */
  private String spaceSaved() {
    long saved = present.storedBytes() - best.storedBytes();
    double timeRatio = best.engineSeconds() / present.engineSeconds();
    return "needs %s of integrity bytes instead of %s, which %s%s"
        .formatted(
            Words.bytes(best.integrityBytes()),
            Words.bytes(present.integrityBytes()),
            saved > 0
                ? "saves "
                    + Words.percent((double) saved / present.storedBytes())
                    + " of all that is stored"
                : "is outweighed by " + Words.bytes(-saved) + " more stored in half-empty blocks",
            timeRatio > 1 + Advisor.ERROR
                ? ", for " + Words.times(timeRatio) + " the engine's time"
                : "");
  }

  private static String disclosure(Prediction prediction) {
    Scheme scheme = prediction.choice().traits();
    return scheme.dependsOnContents()
        ? "reveals to the backend " + scheme.reveals()
        : "reveals nothing about the contents to the backend";
  }
}
