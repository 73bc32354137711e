package io.sealgate.scsi;

import java.io.IOException;

/** Keeps a disk's persistent reservations where they outlive the gateway. */
public interface ReservationStore {
  int MAX_BYTES = 64 << 10;

  /** What was last saved when the disk was attached; empty if nothing was. Does not block. */
  byte[] initial();

  /** Durable on return. Fails as a block device does, and has then changed nothing. */
  void save(byte[] state) throws IOException;
}
