package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.Samples;
import io.sealgate.engine.UnavailableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Background work must tell a damaged snapshot from a backend that is away. */
class SnapshotReadTest {
  private static final byte[] CONTENT = Samples.noise(40 * VolumeRig.BLOCK, 1);

  private final VolumeRig rig = new VolumeRig(600 * VolumeRig.BLOCK, VolumeRig.TIGHT);
  private final List<IntegrityException> events = new ArrayList<>();

  @BeforeEach
  void write() throws IOException {
    rig.attach().write(0, CONTENT);
    rig.volume.settle();
    rig.close();
  }

  @Test
  void anOutageIsNoDamage() throws IOException {
    Snapshot snapshot = rig.openSnapshot(events::add);
    assertThat(snapshot.allocationAt(0).mapped()).isTrue();
    rig.backend.badSector = (id, at) -> true;
    rig.backend.away = true;

    assertThatThrownBy(() -> read(snapshot)).isInstanceOf(UnavailableException.class);

    rig.backend.badSector = (id, at) -> false;
    rig.backend.away = false;
    assertThat(read(snapshot)).isEqualTo(CONTENT);
    assertThat(events).isEmpty();
  }

  @Test
  void aBadSectorUnderTheFirstPageEndsTheWorkWithoutAnEvent() {
    rig.backend.badSector = (id, at) -> true;

    assertThatThrownBy(() -> rig.openSnapshot(events::add).allocationAt(0))
        .isInstanceOf(IntegrityException.class);

    assertThat(events).isEmpty();
  }

  @Test
  void damageIsReportedOnce() throws IOException {
    rig.flip(rig.locate(3));

    assertThatThrownBy(() -> read(rig.openSnapshot(events::add)))
        .isInstanceOf(IntegrityException.class);

    assertThat(events)
        .extracting(IntegrityException::offsetBytes)
        .containsExactly(3L * VolumeRig.BLOCK);
  }

  private static byte[] read(Snapshot snapshot) throws IOException {
    byte[] content = new byte[CONTENT.length];
    snapshot.read(0, content, 0, content.length);
    return content;
  }
}
