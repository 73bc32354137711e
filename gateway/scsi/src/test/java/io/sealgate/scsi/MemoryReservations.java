package io.sealgate.scsi;

import java.io.IOException;

/** Keeps reservations for the next disk that is made with it. */
public final class MemoryReservations implements ReservationStore {
  private volatile byte[] saved = new byte[0];
  private volatile IOException failure;

  /** Fails every save from now on; null ends that. */
  public void failWith(IOException failure) {
    this.failure = failure;
  }

  @Override
  public byte[] initial() {
    return saved.clone();
  }

  @Override
  public void save(byte[] state) throws IOException {
    IOException now = failure;
    if (now != null) {
      throw now;
    }
    saved = state.clone();
  }
}
