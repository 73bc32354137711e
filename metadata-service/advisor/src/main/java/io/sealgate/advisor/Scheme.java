package io.sealgate.advisor;

import java.util.Arrays;

/** What the advisor knows of each scheme, since it cannot ask the engine. */
enum Scheme {
  MERKLE("merkle", 16, ""),
  MERKLE_XTS("merkle-xts", 32, ""),
  ENTROPY("entropy", 16, "which blocks look random"),
  COMPRESS("compress", 16, "which blocks can be compressed");

  private final String label;
  private final int leafBytes;
  private final String reveals;

  Scheme(String label, int leafBytes, String reveals) {
    this.label = label;
    this.leafBytes = leafBytes;
    this.reveals = reveals;
  }

  static Scheme named(String label) {
    return Arrays.stream(values())
        .filter(scheme -> scheme.label.equals(label))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no scheme named " + label));
  }

  String label() {
    return label;
  }

  int leafBytes() {
    return leafBytes;
  }

  /** If so, the size of its tree tells the backend something about them. */
  boolean dependsOnContents() {
    return !reveals.isEmpty();
  }

  String reveals() {
    return reveals;
  }
}
