package io.sealgate.scsi;

/** What a command does, as far as reservations, unit attentions and write protection care. */
enum Access {
  /** Answered whatever the state of the disk, and for any LUN. */
  IDENTIFY,
  /** Passes every reservation, unless the command itself finds a conflict. */
  ANYONE,
  /** Passes persistent reservations, but not another initiator's RESERVE. */
  STATUS,
  /** Passes the Write Exclusive types. */
  READ,
  /** Conflicts as a write does, but is allowed on a write-protected disk. */
  CONTROL,
  WRITE
}
