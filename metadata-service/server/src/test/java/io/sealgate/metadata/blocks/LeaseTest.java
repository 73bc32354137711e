package io.sealgate.metadata.blocks;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static io.sealgate.metadata.testing.TestDisk.GATEWAY;
import static io.sealgate.metadata.testing.TestWriter.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.sealgate.contract.AttachRequest;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.Attestation;
import io.sealgate.contract.Lease;
import io.sealgate.contract.LeaseState;
import io.sealgate.contract.SaveReservationsRequest;
import io.sealgate.contract.SetLeaseUseRequest;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.testing.TestDisk;
import org.junit.jupiter.api.Test;

class LeaseTest {
  private static final long OTHER = 2;
  private static final long HOUR_MILLIS = 3_600_000;
  private static final LeaseState LOST = LeaseState.getDefaultInstance();

  private final TestDisk disk = SERVICE.newDisk("'writeBack':true", "'sizeBytes':8192");

  @Test
  void firstLeaseDescribesAnUnwrittenDisk() {
    AttachResponse first = disk.attach();

    assertThat(first.getVolume())
        .extracting(Volume::getId, Volume::getName, Volume::getBlockBytes)
        .containsExactly(disk.id(), disk.name(), 4096);
    assertThat(first.getSerial().toByteArray())
        .hasSize(16)
        .isNotEqualTo(SERVICE.newDisk().attach().getSerial().toByteArray());
    assertThat(first.toBuilder().clearVolume().clearSerial().clearLease().build())
        .isEqualTo(
            AttachResponse.newBuilder()
                .setLeaseMillis(HOUR_MILLIS)
                .setSizeBytes(8192)
                .setWriteBack(true)
                .setAttestation(Attestation.getDefaultInstance())
                .build());
    assertThat(disk.attach().getSerial()).isEqualTo(first.getSerial());
  }

  @Test
  void successorWaitsOutALeaseInUseAndAMargin() {
    Lease old = disk.attach().getLease();

    AttachResponse refused = disk.attach(OTHER);
    assertThat(refused.getWaitMillis()).isBetween(HOUR_MILLIS + 1, HOUR_MILLIS * 21 / 20);
    assertThat(refused.toBuilder().clearWaitMillis().build())
        .isEqualTo(AttachResponse.getDefaultInstance());
    disk.expireLease();
    assertThat(disk.attach(OTHER).getLease().getToken()).isGreaterThan(old.getToken());
    assertThat(SERVICE.heartbeat(GATEWAY, "", old).getLeasesList()).containsExactly(LOST);
  }

  @Test
  void idleLeaseIsTakenAtOnceAndThenChangesNothing() {
    Lease old = disk.attach().getLease();
    disk.setUse(false);
    assertThat(disk.attach(OTHER).hasLease()).isTrue();
    disk.setUse(true);

    assertThat(
            SERVICE
                .blocks()
                .setLeaseUse(SetLeaseUseRequest.newBuilder().setLease(old).setNumber(9).build()))
        .isEqualTo(LOST);
    assertThat(save(old, "late", 9)).isEqualTo(LOST);
    assertThat(disk.attach().getWaitMillis()).isPositive();
    AttachResponse again = disk.attach(OTHER);
    assertThat(again.getReservations().isEmpty()).isTrue();
    assertThat(SERVICE.blocks().clearCacheLoss(old)).isEqualTo(LOST);
    disk.setUse(false);
    assertThat(disk.attach().getCacheLost()).isTrue();
  }

  @Test
  void heartbeatRevivesAnExpiredLeaseAndAnswersInOrder() {
    Lease lease = disk.attach().getLease();
    Lease neverGranted = Lease.newBuilder().setVolumeId(SERVICE.newDisk().id()).build();
    disk.expireLease();

    assertThat(
            SERVICE
                .heartbeat(GATEWAY, "", neverGranted, lease, Lease.getDefaultInstance())
                .getLeasesList())
        .containsExactly(
            LOST, LeaseState.newBuilder().setHeld(true).setSizeBytes(8192).build(), LOST);
    assertThat(disk.attach(OTHER).getWaitMillis()).isPositive();
  }

  @Test
  void overtakenCallsChangeNothingAndNumbersStartAnewWithEachLease() {
    disk.attach();
    disk.setUse(true, 3);
    assertThat(disk.setUse(false, 2).getHeld()).isTrue();
    save(disk.lease(), "third", 3);
    assertThat(save(disk.lease(), "second", 2).getHeld()).isTrue();

    assertThat(disk.attach(OTHER).getWaitMillis()).isPositive();
    assertThat(disk.attach().getReservations().toStringUtf8()).isEqualTo("third");
    save(disk.lease(), "r".repeat(65_536), 1);
    assertFails(Status.Code.INVALID_ARGUMENT, () -> save(disk.lease(), "r".repeat(65_537), 2));
    disk.setUse(false, 1);
    assertThat(disk.attach(OTHER).getReservations().size()).isEqualTo(65_536);
  }

  @Test
  void repeatedCallRenews() {
    disk.attach();
    disk.setUse(true, 1);
    disk.expireLease();
    disk.setUse(true, 1);
    assertThat(disk.attach(OTHER).getWaitMillis()).isPositive();
  }

  @Test
  void cacheIsLostWithALeaseInUseUntilAHostIsToldOrItIsRestored() {
    disk.snapshot("empty").assertDone();
    disk.attach();
    disk.setUse(false);
    assertThat(disk.attach().getCacheLost()).isFalse();
    assertThat(disk.attach().getCacheLost()).as("no host was ever admitted").isFalse();
    disk.setUse(true);
    assertThat(disk.attach().getCacheLost()).isTrue();
    disk.setUse(false);
    assertThat(disk.attach().getCacheLost()).isTrue();
    assertThat(SERVICE.blocks().clearCacheLoss(disk.lease()).getHeld()).isTrue();
    disk.setUse(false);
    assertThat(disk.attach().getCacheLost()).isFalse();

    disk.setUse(true);
    disk.expireLease();
    assertThat(disk.attach(OTHER).getCacheLost()).isTrue();
    disk.expireLease();
    disk.restore("empty").assertDone();
    assertThat(disk.attach().getCacheLost()).isFalse();

    TestDisk writeThrough = SERVICE.newDisk();
    writeThrough.attach();
    writeThrough.setUse(true);
    assertThat(writeThrough.attach().getCacheLost()).isFalse();
  }

  @Test
  void onlyBlockVolumesAreAttached() {
    AttachRequest bucket = AttachRequest.newBuilder().setVolumeId(SERVICE.newVolume().id()).build();
    assertFails(Status.Code.NOT_FOUND, () -> SERVICE.blocks().attach(bucket));
    disk.delete().assertDone();
    assertFails(Status.Code.NOT_FOUND, disk::attach);
  }

  @Test
  void newGatewayIsToldHowLongDeadOnesHoldUpVolumes() {
    SITE.sql().sql("UPDATE block_volumes SET lease_in_use = false").update();
    long newcomer = disk.id() << 32;
    disk.attach();

    assertThat(SERVICE.heartbeat(newcomer, "").getStaleLeaseMillis()).isGreaterThan(HOUR_MILLIS);
    SERVICE.heartbeat(GATEWAY, "", disk.lease());
    assertThat(SERVICE.heartbeat(newcomer, "").getStaleLeaseMillis()).isZero();
    disk.expireLease();
    assertThat(SERVICE.heartbeat(newcomer, "").getStaleLeaseMillis()).isZero();

    disk.attach(newcomer + 1);
    assertThat(SERVICE.heartbeat(newcomer + 1, "").getStaleLeaseMillis()).isZero();
    disk.setUse(false);
    assertThat(SERVICE.heartbeat(newcomer + 2, "").getStaleLeaseMillis()).isZero();
  }

  private static LeaseState save(Lease lease, String reservations, long number) {
    return SERVICE
        .blocks()
        .saveReservations(
            SaveReservationsRequest.newBuilder()
                .setLease(lease)
                .setReservations(ByteString.copyFromUtf8(reservations))
                .setNumber(number)
                .build());
  }
}
