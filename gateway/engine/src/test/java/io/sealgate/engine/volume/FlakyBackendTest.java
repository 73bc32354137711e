package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.Samples;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.Extent;
import io.sealgate.engine.blockmap.StoredBlock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Failed reads that are not the data's fault, and must raise no event. */
class FlakyBackendTest {
  private static final int BLOCK = VolumeRig.BLOCK;
  private static final int BLOCKS = 1000;
  private static final byte[] CONTENT = Samples.noise(BLOCKS * BLOCK, 1);

  private final VolumeRig rig = new VolumeRig(CONTENT.length, VolumeRig.TIGHT);

  @BeforeEach
  void fill() throws IOException {
    rig.attach().write(0, CONTENT);
    rig.volume.settle();
  }

  @AfterEach
  void close() {
    rig.close();
    assertThat(rig.trusted.events).isEmpty();
  }

  private void assertIntact(int block) throws IOException {
    assertThat(rig.read((long) block * BLOCK, BLOCK))
        .isEqualTo(Arrays.copyOfRange(CONTENT, block * BLOCK, (block + 1) * BLOCK));
  }

  private void missNextRead() {
    rig.backend.onRead =
        () -> {
          Map<BlobId, byte[]> blobs = rig.backend.copy();
          rig.backend.blobs.clear();
          rig.backend.onRead =
              () -> {
                rig.backend.blobs.putAll(blobs);
                rig.backend.onRead = () -> {};
              };
        };
  }

  @Test
  void oneMissedReadIsTriedAgain() throws IOException {
    missNextRead();
    assertIntact(5);

    rig.attachWithoutIndex();
    rig.write(0, new byte[BLOCK]);
    missNextRead();
    rig.volume.settle();
    assertThat(rig.trusted.usage.mappedBytes()).isEqualTo(CONTENT.length);
  }

  @Test
  void badSectorUnderAPageStopsNoWriteAndLosesNothing() throws IOException {
    Extent page = rig.pathTo(130).getLast().extent();
    rig.backend.badSector = (id, at) -> id.equals(page.blob()) && at == page.offsetBytes();
    rig.attachWithoutIndex();
    for (int write = 0; write < 40; write++) {
      rig.write(130 * BLOCK, new byte[BLOCK]);
    }
    assertThatThrownBy(() -> assertIntact(131)).isInstanceOf(UnavailableException.class);
    assertThat(rig.compact()).isFalse();

    rig.backend.badSector = (id, at) -> false;
    assertThat(rig.compact()).isTrue();
    assertIntact(131);
  }

  @Test
  void badSectorUnderABlockKeepsOnlyItsOwnBlob() throws IOException {
    StoredBlock bad = rig.locate(0);
    rig.backend.badSector = (id, at) -> id.equals(bad.blob()) && at == bad.offsetBytes();
    rig.volume.trim(BLOCK, 499 * BLOCK);
    for (long block = 500; block < BLOCKS; block += 2) {
      rig.volume.trim(block * BLOCK, BLOCK);
    }
    assertThat(rig.compact()).isTrue();
    assertThat(rig.trusted.storedBytes()).isLessThan(rig.trusted.usage.mappedBytes() * 3 / 2);

    rig.backend.badSector = (id, at) -> false;
    assertIntact(0);
  }

  @Test
  void readThatCompactionOvertakesAgainAndAgainSucceeds() throws IOException {
    Thread host = Thread.currentThread();
    AtomicInteger moves = new AtomicInteger();
    rig.backend.onRead =
        () -> {
          if (Thread.currentThread().equals(host) && moves.getAndIncrement() < 3) {
            CompletableFuture.runAsync(this::moveBlock200).join();
          }
        };
    assertIntact(200);
    assertThat(moves).hasValue(4);
  }

  private void moveBlock200() {
    try {
      rig.volume.write(200 * BLOCK, CONTENT, 200 * BLOCK, BLOCK);
      rig.volume.trim(0, 200 * BLOCK);
      rig.volume.trim(201 * BLOCK, (BLOCKS - 201) * BLOCK);
      rig.compact();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
