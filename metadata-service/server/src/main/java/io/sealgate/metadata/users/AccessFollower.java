package io.sealgate.metadata.users;

/** Keeps something in step with who may do what. */
public interface AccessFollower {
  /** Runs in the transaction of each change, with people held. */
  void follow();

  /** Runs after that transaction, and returns once whoever lost a right has been cut off. */
  default void awaitCutOff() {}
}
