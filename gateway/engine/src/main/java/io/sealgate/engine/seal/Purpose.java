package io.sealgate.engine.seal;

/** What a derived key is for. No key serves two algorithms, or two series of nonces. */
enum Purpose {
  GCM_BLOCK("gcm", 32),
  XTS_BLOCK("xts", 64),
  EME2_BLOCK("eme2", 64),
  LEAF_MAC("mac", 32),
  PAGE("page", 32);

  private final String label;
  private final int keyBytes;

  Purpose(String label, int keyBytes) {
    this.label = label;
    this.keyBytes = keyBytes;
  }

  String label() {
    return label;
  }

  int keyBytes() {
    return keyBytes;
  }
}
