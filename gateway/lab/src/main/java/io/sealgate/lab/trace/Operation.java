package io.sealgate.lab.trace;

/** What a request does. */
public enum Operation {
  READ,
  WRITE,
  /** Makes a range read as zeros. */
  TRIM,
  /** Trims a whole file, whatever its length. */
  DELETE,
  /** Makes earlier writes durable. */
  FLUSH;

  public boolean movesData() {
    return this == READ || this == WRITE;
  }

  public boolean hasRange() {
    return this != DELETE && this != FLUSH;
  }
}
