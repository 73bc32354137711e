package io.sealgate.gateway.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.SyncCall;
import io.sealgate.contract.Volume;
import io.sealgate.contract.Workload;
import io.sealgate.engine.plaintext.Access;
import io.sealgate.workload.meter.WorkloadMeter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LiveVolumesTest {
  private final LiveVolumes volumes = new LiveVolumes();
  private final List<String> heard = new ArrayList<>();

  LiveVolumesTest() {
    volumes.giveEach(volume -> new Witness(volume.getId()));
  }

  private final class Witness implements Companion {
    private final long id;
    private boolean busy;

    Witness(long id) {
      this.id = id;
    }

    @Override
    public void changed(Volume volume) {
      heard.add(volume.getScheme());
    }

    @Override
    public boolean isBusy() {
      return busy;
    }

    @Override
    public void ended() {
      heard.add("ended " + id);
    }
  }

  static Volume volume(long id) {
    return Volume.newBuilder().setId(id).setBlockBytes(4096).build();
  }

  static void read(LiveVolumes volumes, long id) {
    try (LiveVolume live = volumes.use(volume(id))) {
      live.count(new Access(false, 0, 0, 512, 0), WorkloadMeter.DISK, System.nanoTime());
    }
  }

  @Test
  void settingsThatArriveLateDoNotUndoAChange() {
    Volume changed = volume(1).toBuilder().setScheme("entropy").setRevision(1).build();
    volumes.use(volume(1)).close();
    volumes.use(changed).close();
    volumes.use(changed).close();

    assertThat(volumes.use(volume(1)).volume()).isEqualTo(changed);
    assertThat(heard).containsExactly("entropy");
  }

  @Test
  void anIdleVolumeIsDrainedAndDroppedUnlessItIsHeldOrBusy() {
    read(volumes, 1);
    LiveVolume held = volumes.use(volume(2));
    try (LiveVolume busy = volumes.use(volume(3))) {
      busy.companion(Witness.class).busy = true;
    }
    long tomorrow = System.nanoTime() + Duration.ofDays(1).toNanos();

    assertThat(volumes.drain(tomorrow)).containsOnlyKeys(1L);
    assertThat(volumes.revisions()).containsOnlyKeys(2L, 3L);
    held.close();
    volumes.forgetDeleted(3);
    read(volumes, 1);
    assertThat(volumes.drain(tomorrow)).containsOnlyKeys(1L);
    assertThat(volumes.revisions()).isEmpty();
    assertThat(heard).containsExactlyInAnyOrder("ended 1", "ended 3", "ended 1", "ended 2");
  }

  @Test
  void aCrowdOfVolumesIsCutBackWithEveryCountKept() {
    for (long id = 0; id < 600; id++) {
      read(volumes, id);
    }

    assertThat(volumes.drain(System.nanoTime())).hasSize(600);
    assertThat(volumes.revisions()).hasSize(256);
  }

  @Test
  void droppingAVolumeBesideItsRequestsLosesNone() {
    CompletableFuture<Void> requests =
        CompletableFuture.runAsync(() -> {
          for (int i = 0; i < 20_000; i++) {
            read(volumes, 1);
          }
        });
    long reads = 0;
    for (boolean last = false; !last; ) {
      last = requests.isDone();
      for (Workload drained :
          volumes.drain(System.nanoTime() + Duration.ofDays(1).toNanos()).values()) {
        reads += drained.getReads().getCount();
      }
    }

    assertThat(reads).isEqualTo(20_000);
  }

  @Test
  void aVolumeThatFailsToCatchUpSpoilsOnlyItsOwnAnswers() {
    volumes.use(volume(1)).close();
    volumes
        .use(volume(2))
        .add(
            new Companion() {
              @Override
              public void catchUp() throws IOException {
                throw new IOException("the backend is full");
              }
            });

    assertThat(
            new CatchUps(volumes, Duration.ofMinutes(1))
                .answer(List.of(call(10, 1), call(20, 2), call(21, 2), call(30, 3))))
        .isEqualTo(Map.of(10L, true, 20L, false, 21L, false, 30L, true));
  }

  @Test
  void aStalledVolumeIsGivenUpOn() {
    CompletableFuture<Void> backend = new CompletableFuture<>();
    volumes
        .use(volume(1))
        .add(
            new Companion() {
              @Override
              public void catchUp() {
                backend.join();
              }
            });
    CatchUps catchUps = new CatchUps(volumes, Duration.ofMillis(10));

    assertThat(catchUps.answer(List.of(call(1, 1)))).isEqualTo(Map.of(1L, false));
    assertThat(catchUps.answer(List.of(call(2, 1)))).isEqualTo(Map.of(2L, false));
    backend.complete(null);
  }

  private static SyncCall call(long id, long volumeId) {
    return SyncCall.newBuilder().setId(id).setVolumeId(volumeId).build();
  }
}
