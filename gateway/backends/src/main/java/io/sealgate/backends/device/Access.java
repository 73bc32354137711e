package io.sealgate.backends.device;

/** What a store may do to its device. */
enum Access {
  /** Locks the device, names itself in the header, and mends what a crash left. */
  READ_WRITE,

  /** Neither locks, writes nor flushes, so a gateway that holds the device is not disturbed. */
  READ_ONLY
}
