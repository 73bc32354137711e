package io.sealgate.gateway.block;

import static io.sealgate.gateway.block.FakeVolumeService.TERM;
import static io.sealgate.gateway.block.FakeVolumeService.VOLUME_ID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.Status;
import io.sealgate.contract.LeaseState;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.volume.DetachedException;
import io.sealgate.engine.volume.VolumeAnchor;
import io.sealgate.engine.volume.VolumeRoot;
import io.sealgate.gateway.metadata.RootSigner;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LeaseTest {
  private static final Duration INSTANT = Duration.ofNanos(1);
  private static final VolumeAnchor.Change CHANGE =
      new VolumeAnchor.Change(
          1,
          VolumeRoot.decode(new byte[0]),
          List.of(),
          new UUID(0, 1),
          List.of(),
          List.of(),
          new VolumeAnchor.Usage(0, 0, 0, 0, 0));

  @AutoClose private final LeaseRig rig = new LeaseRig();
  private final FakeVolumeService service = rig.service;
  private final FakeClock clock = rig.clock;

  LeaseTest() throws IOException {}

  @Test
  void eachTermRunsFromWhenItsCallWasSent() throws IOException {
    Duration delay = Duration.ofSeconds(4);
    service.whileAnswering = () -> clock.advance(delay);

    VolumeLease lease = take();
    assertExpiresAfter(lease, TERM.minus(delay));
    rig.heartbeat();
    assertExpiresAfter(lease, TERM.minus(delay));
    lease.setInUse(true);
    assertExpiresAfter(lease, TERM.minus(delay));
  }

  @Test
  void anOvertakenAnswerChangesNeitherTermNorSize() throws IOException {
    VolumeLease lease = take();
    long earlier = clock.nanos();
    clock.advance(Duration.ofSeconds(5));
    rig.heartbeat();

    lease.renew(LeaseState.newBuilder().setHeld(true).setSizeBytes(4096).build(), earlier);
    assertThat(lease.sizeBytes()).isEqualTo(service.sizeBytes);
    assertExpiresAfter(lease, TERM);
  }

  @Test
  void aHeartbeatWithoutAnAnswerRenewsNothing() throws IOException {
    VolumeLease lease = take();
    clock.advance(TERM.dividedBy(2));
    service.lostAnswers.add(Status.UNAVAILABLE);

    assertThatThrownBy(rig::heartbeat).isInstanceOf(UnavailableException.class);
    assertExpiresAfter(lease, TERM.dividedBy(2));
  }

  @Test
  void aLostLeaseEndsAtOnceAndForGood() throws IOException {
    VolumeLease lease = take();
    service.passLeaseOn();
    rig.heartbeat();

    lease.renew(LeaseState.newBuilder().setHeld(true).build(), clock.nanos());
    assertThat(lease.isValid()).isFalse();
    assertThatThrownBy(() -> lease.setInUse(true)).isInstanceOf(DetachedException.class);
    rig.heartbeat();
    assertThat(service.leasesInLastHeartbeat).isZero();
  }

  @Test
  void anotherGatewaysLeaseIsWaitedForOnlyIfNearlyOver() throws IOException {
    long start = clock.nanos();
    service.waits.add(Leases.LONGEST_WAIT.plusMillis(1));
    assertThatThrownBy(this::take)
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining("another gateway");
    assertThat(clock.since(start)).isZero();

    service.waits.add(Duration.ofMillis(20));
    VolumeLease lease = take();
    assertThat(clock.since(start)).hasMillis(20);
    assertExpiresAfter(lease, TERM);
  }

  @Test
  void aLeaseThatKeepsBeingRenewedIsNotWaitedForWithoutEnd() {
    service.whileAnswering = () -> clock.advance(Leases.LONGEST_WAIT.dividedBy(2));
    service.waits.addAll(List.of(Duration.ofMillis(1), Duration.ofMillis(1)));
    assertThatThrownBy(this::take).hasMessageContaining("another gateway");
  }

  @Test
  void aDeletedVolumeHasNoLease() throws IOException {
    assertThat(rig.leases.take(VOLUME_ID + 1)).isEmpty();
  }

  @Test
  void changesAreRepeatedUnalteredUntilAnswered() throws IOException {
    VolumeLease lease = take();
    service.lostAnswers.addAll(List.of(Status.UNAVAILABLE, Status.DEADLINE_EXCEEDED));
    anchorOf(lease).commit(CHANGE);
    assertThat(service.moves).hasSize(3).containsOnly(service.moves.getFirst());

    service.lostAnswers.add(Status.UNAVAILABLE);
    new RemoteReservations(lease).save(new byte[] {1});
    assertThat(service.saves).hasSize(2).containsOnly(service.saves.getFirst());
  }

  @Test
  void aChangeInDoubtIsGivenUpOnlyWithTheLease() throws IOException {
    VolumeLease lease = take();
    service.lostAnswers.add(Status.UNAVAILABLE);
    service.whileAnswering = lease::end;
    assertThatThrownBy(() -> anchorOf(lease).commit(CHANGE)).isInstanceOf(DetachedException.class);
    assertThat(service.moves).hasSize(1);
  }

  @Test
  void aChangeThatIsRejectedOutrightEndsTheLease() throws IOException {
    VolumeLease lease = take();
    service.lostAnswers.add(Status.INVALID_ARGUMENT);
    assertThatThrownBy(() -> new RemoteReservations(lease).save(new byte[1]))
        .isInstanceOf(DetachedException.class);
    assertThat(lease.hasEnded()).isTrue();
  }

  @Test
  void aRefusedBlobKeepsTheLeaseAndAFencedRootDoesNot() throws IOException {
    VolumeLease lease = take();
    RemoteAnchor anchor = anchorOf(lease);
    service.refusesBlobs = true;
    assertThatThrownBy(() -> anchor.commit(CHANGE)).isInstanceOf(UnavailableException.class);
    assertThat(lease.isValid()).isTrue();

    service.passLeaseOn();
    assertThatThrownBy(() -> anchor.commit(CHANGE)).isInstanceOf(DetachedException.class);
    assertThat(lease.isValid()).isFalse();
  }

  private VolumeLease take() throws UnavailableException {
    return rig.leases.take(VOLUME_ID).orElseThrow();
  }

  private void assertExpiresAfter(VolumeLease lease, Duration rest) {
    assertThat(lease.isValid()).isTrue();
    clock.advance(rest.minus(INSTANT));
    assertThat(lease.isValid()).isTrue();
    clock.advance(INSTANT);
    assertThat(lease.isValid()).isFalse();
  }

  private RemoteAnchor anchorOf(VolumeLease lease) {
    return new RemoteAnchor(lease, lease.grant().getVolume(), new RootSigner(rig.client));
  }
}
