package io.sealgate.advisor;

/** Predicts for one volume, as if it had always had the choice in question. */
interface Model {
  /**
   * A model's figures for one choice.
   *
   * @param pageTrafficBytes index pages written, and read from anywhere but memory
   */
  record Outcome(
      double readNanos,
      double writeNanos,
      double pageTrafficBytes,
      double blockBytes,
      double integrityBytes) {}

  Outcome predict(Choice choice, Prices prices);

  static Model of(Situation situation, long blobBytes) {
    return switch (situation.holdings()) {
      case HeldObjects objects -> new ObjectModel(objects, situation.workload(), blobBytes);
      case HeldDisk disk ->
          new DiskModel(
              new UsedDisk(disk, situation.present(), situation.workload(), blobBytes),
              situation.workload());
      case HeldImage image ->
          new DiskModel(
              new CopiedImage(image, situation.workload(), blobBytes), situation.workload());
    };
  }
}
