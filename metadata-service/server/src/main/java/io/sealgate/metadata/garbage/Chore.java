package io.sealgate.metadata.garbage;

/** Work that may release blobs. The collector runs all chores, in order, before each claim. */
public interface Chore {
  /**
   * Does a share that is short enough to hold up no commit, and writes nothing if there is none.
   */
  void doSome();
}
