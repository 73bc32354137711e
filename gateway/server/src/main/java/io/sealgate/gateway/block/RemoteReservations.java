package io.sealgate.gateway.block;

import com.google.protobuf.ByteString;
import io.sealgate.contract.SaveReservationsRequest;
import io.sealgate.engine.volume.DetachedException;
import io.sealgate.scsi.ReservationStore;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps a disk's persistent reservations at the metadata service. */
final class RemoteReservations implements ReservationStore {
  private final VolumeLease lease;
  private final AtomicLong lastNumber = new AtomicLong();

  RemoteReservations(VolumeLease lease) {
    this.lease = lease;
  }

  @Override
  public byte[] initial() {
    return lease.grant().getReservations().toByteArray();
  }

  /** Waits out an outage: a failure would leave the disk unsure of what the database holds. */
  @Override
  public void save(byte[] state) throws DetachedException {
    SaveReservationsRequest request =
        SaveReservationsRequest.newBuilder()
            .setLease(lease.id())
            .setReservations(ByteString.copyFrom(state))
            .setNumber(lastNumber.incrementAndGet())
            .build();
    lease.confirm(lease.callUntilAnswered(stub -> stub.saveReservations(request)).getHeld());
  }
}
