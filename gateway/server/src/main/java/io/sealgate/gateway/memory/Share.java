package io.sealgate.gateway.memory;

/** What the budget is divided into, beside kept plaintext. The weights are MiB of 320. */
public enum Share {
  S3_CONNECTIONS(20),
  S3_WORKING(32),
  S3_WAITING(28),
  S3_DOCUMENTS(8),
  ISCSI_TRANSFERS(16),
  ISCSI_UNSOLICITED(16),
  VOLUME_WRITES(24),
  VOLUME_PAGES(16),
  OBJECT_PAGES(8),
  ROOTS(4),
  BACKEND_UPLOADS(16),
  REPAIRS(4),
  S3_SOCKETS(96),
  S3_WINDOWS(32);

  static final int TOTAL_WEIGHT = 320;

  /** That of the last two. The others are on the heap. */
  static final int DIRECT_WEIGHT = 128;

  final int weight;

  Share(int weight) {
    this.weight = weight;
  }
}
