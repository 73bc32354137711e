package io.sealgate.advisor;

/** How a block volume's data would lie under each choice. */
interface Disk {
  BlockMap map(Choice choice);

  double integrityBytes(Choice choice);

  /** The live bytes that compaction would have had to move. */
  double movedBytes(Choice choice);
}
