package io.sealgate.lab.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class LocalEngineTest {
  private static final int MIB = 1 << 20;
  private static final byte[] CONTENT = SeededContent.mixed(1, 0.5).bytes(MIB);

  private final MemoryStore store = new MemoryStore();
  private LocalEngine engine;
  private SealingPolicy policy;

  @BeforeEach
  void start() throws IOException {
    engine = LocalEngine.over(store);
    policy = engine.policy(Scheme.MERKLE, BlockSize.KIB_4);
  }

  @AfterEach
  void closingLeavesNoBlob() throws IOException {
    engine.close();
    assertThat(store.blobCount()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void anObjectReadsBackUntilItIsFreed(Scheme scheme) throws IOException {
    LocalObject object = engine.store(engine.policy(scheme, BlockSize.KIB_16), CONTENT);
    ByteArrayOutputStream read = new ByteArrayOutputStream();
    engine.read(object, 1000, 200_000, read);

    assertThat(read.toByteArray()).isEqualTo(Arrays.copyOfRange(CONTENT, 1000, 201_000));
    assertThat(engine.storedBytes()).isEqualTo(MIB + object.integrityBytes());
    object.free();
    assertThat(store.blobCount()).isZero();
    assertThat(engine.storedBytes()).isZero();
  }

  @Test
  void aSharedBlobStaysUntilItsLastObjectIsFreed() throws IOException {
    IntStream.range(0, 400).parallel().forEach(this::storeReadAndFreeASmallObject);
    assertThat(engine.storedBytes()).isZero();
  }

  private void storeReadAndFreeASmallObject(int seed) {
    byte[] content = SeededContent.text(seed).bytes(500);
    ByteArrayOutputStream read = new ByteArrayOutputStream();
    try {
      LocalObject object = engine.store(policy, content);
      engine.read(object, 0, content.length, read);
      object.free();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    assertThat(read.toByteArray()).isEqualTo(content);
  }

  @Test
  void aBodyThatFailsLeavesNothing() throws IOException {
    LocalEngine.Body failing =
        part -> {
          part.write(CONTENT, 0, MIB);
          throw new IOException("cut short");
        };
    assertThatThrownBy(() -> engine.store(policy, PageMeter.NONE, KeptBlocks.Use.NONE, failing))
        .hasMessage("cut short");
    assertThat(engine.storedBytes()).isZero();
  }

  @Test
  void aVolumeOutlastsAttachingAgainAndDropsItsGarbage() throws IOException {
    LocalVolume volume = engine.attach(policy, 4 * MIB, false);
    // Writes wait for compaction once it is behind, so this much garbage cannot all stay.
    for (int round = 0; round < 32; round++) {
      volume.device().write(MIB, CONTENT, 0, MIB);
      volume.device().settle();
    }
    assertThat(volume.usage().mappedBytes()).isEqualTo(MIB);
    assertThat(engine.storedBytes()).isBetween((long) MIB, 24L * MIB);

    engine.dropCaches();
    volume.attachAgain();
    byte[] read = new byte[MIB];
    volume.device().read(MIB, read, 0, MIB);
    assertThat(read).isEqualTo(CONTENT);
    volume.close();
    assertThat(volume.storedBytes()).isZero();
  }

  @Test
  void aStoreOfSomeDeploymentIsRefused() {
    MemoryStore taken = new MemoryStore();
    taken.writeMarker("production");
    assertThatThrownBy(() -> LocalEngine.over(taken))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining("belongs to another deployment");
  }
}
