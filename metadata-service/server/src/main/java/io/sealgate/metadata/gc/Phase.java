package io.sealgate.metadata.gc;

import java.util.Arrays;

/** The parts of a collection, in their order. */
enum Phase {
  UPLOADS("ending idle uploads"),
  SURVEY("looking for half-empty blobs"),
  OBJECTS("compacting small objects"),
  VOLUMES("compacting block volumes"),
  WRITERS("waiting to hear from every gateway"),
  ORPHANS("looking for orphans"),
  RELEASES("releasing deleted volumes and snapshots"),
  CHECKPOINT("taking a checkpoint"),
  CONDEMNING("choosing the blobs to delete"),
  DELETING("deleting");

  private final String activity;

  Phase(String activity) {
    this.activity = activity;
  }

  String activity() {
    return activity;
  }

  /** Not for the last. */
  Phase next() {
    return Arrays.stream(values())
        .filter(later -> later.compareTo(this) > 0)
        .findFirst()
        .orElseThrow();
  }
}
