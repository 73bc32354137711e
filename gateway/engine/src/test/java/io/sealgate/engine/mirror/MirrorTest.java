package io.sealgate.engine.mirror;

import static io.sealgate.engine.mirror.MirrorRig.BLOCK;
import static io.sealgate.engine.mirror.MirrorRig.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.primitives.Bytes;
import io.sealgate.engine.FullException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Extent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MirrorTest {
  private static final BlobId ID = id(0);
  private static final CopyJudge FOREIGN =
      new CopyJudge() {
        @Override
        public CopyJudge.Standing standingOf(int side, BlobId blob) {
          return new CopyJudge.Unneeded();
        }

        @Override
        public Optional<OwedCopy> accuse(BadCopy copy) {
          throw new AssertionError("it has no say");
        }

        @Override
        public void paid(OwedCopy copy) {
          throw new AssertionError("it has no say");
        }
      };

  private final Random random = new Random(1);
  private final byte[] content = bytes(8 * BLOCK);
  private final MirrorRig rig = new MirrorRig(2);
  private final FlakyBackend first = rig.backends.get(0);
  private final FlakyBackend second = rig.backends.get(1);

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private void assertBothWhole() {
    assertThat(first.blobs.get(ID)).isEqualTo(content);
    assertThat(second.blobs.get(ID)).isEqualTo(content);
  }

  @Test
  void sidesThatAreDamagedInDifferentPlacesMendEachOther() throws IOException {
    rig.put(ID, content);
    first.blobs.get(ID)[0] ^= 1;
    second.blobs.get(ID)[5 * BLOCK] ^= 1;

    assertThat(rig.read(ID, content)).isTrue();
    rig.repairs.run();
    assertThat(first.blobs.get(ID)).isEqualTo(content);

    assertThat(rig.scrub(ID, content)).containsExactly(2);
    assertBothWhole();
    assertThat(rig.accusations).containsExactly("1 CHANGED", "2 CHANGED");
  }

  @Test
  void bytesThatOnlyAForeignFileVouchesForDoNotRideOnAnotherFilesRepair() throws IOException {
    rig.put(ID, content);
    first.blobs.get(ID)[0] ^= 1;
    second.blobs.get(ID)[5 * BLOCK] ^= 1;
    byte[] forged = second.blobs.get(ID).clone();

    assertThat(rig.read(ID, content)).isTrue();
    rig.repairs.submit(
        new BadCopy(
            rig.lastKnown().all().getFirst(),
            ID,
            5 * BLOCK,
            BLOCK,
            BadCopy.Fault.CHANGED,
            0,
            Arrays.copyOfRange(forged, 5 * BLOCK, 6 * BLOCK)),
        FOREIGN);
    rig.repairs.run();

    assertThat(first.blobs.get(ID)).isEqualTo(content);
  }

  @Test
  void aForeignFilesFindingIsRefusedAndDoesNotDisplaceTheOwners() throws IOException {
    rig.put(ID, content);
    first.blobs.get(ID)[0] ^= 1;
    assertThat(rig.read(ID, content)).isTrue();
    Side side = rig.lastKnown().all().getFirst();
    rig.repairs.submit(
        new BadCopy(side, ID, 0, BLOCK, BadCopy.Fault.CHANGED, 0, bytes(BLOCK)), FOREIGN);

    assertThat(rig.repairs.run()).containsExactly(new Repairs.Claim(FOREIGN, ID));

    assertBothWhole();
  }

  @Test
  void aForgeryThatVerifiesCastsNoBlameOnTheTrueCopy() throws IOException {
    rig.put(ID, content);
    first.blobs.get(ID)[0] ^= 1;
    List<BadCopy> blamed = new ArrayList<>();
    List<byte[]> checked = new ArrayList<>();

    Optional<byte[]> chosen =
        rig.mirror.watchedBy(blamed::add).goodCopy(new Extent(ID, 0, BLOCK), checked::add);

    assertThat(blamed).isEmpty();
    assertThat(chosen).containsSame(checked.getLast());
  }

  @Test
  void aCopyThatIsCutShortKeepsItsGoodStartThoughTheOtherIsDamagedThere() throws IOException {
    rig.put(ID, content);
    first.blobs.put(ID, Arrays.copyOf(content, 3 * BLOCK));
    second.blobs.get(ID)[BLOCK] ^= 1;

    assertThat(rig.scrub(ID, content)).containsExactly(1, 2);
    assertBothWhole();
  }

  @Test
  void aBadSectorIsWrittenOverAndAccusesNobody() throws IOException {
    rig.put(ID, content);
    second.badSectors.add(2L * BLOCK);

    assertThat(rig.scrub(ID, content)).containsExactly(2);
    assertThat(second.badSectors).isEmpty();
    assertThat(rig.accusations).isEmpty();
  }

  @Test
  void damageEverywhereIsLeftToTheCallerAndChangesNothing() throws IOException {
    rig.put(ID, content);
    first.blobs.get(ID)[0] ^= 1;
    second.blobs.get(ID)[1] ^= 1;

    assertThat(rig.read(ID, content)).isFalse();
    rig.repairs.run();
    assertThat(rig.accusations).isEmpty();
    assertThat(first.blobs.get(ID)[1]).isEqualTo(content[1]);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whileASideIsAwayDamageOnTheOtherIsReportedButNotCalledALoss(boolean missing)
      throws IOException {
    rig.put(ID, content);
    first.blobs.put(ID, missing ? new byte[0] : new byte[content.length]);
    second.unmounted = true;

    assertThatThrownBy(() -> rig.read(ID, content)).isInstanceOf(UnavailableException.class);
    // Only a missing copy can be fetched without a good one at hand, and that fails for now.
    assertThat(catchThrowable(rig.repairs::run) != null).isEqualTo(missing);
    assertThat(rig.accusations).containsExactly(missing ? "1 MISSING" : "1 CHANGED");

    second.unmounted = false;
    rig.catchUp();
    rig.scrub(ID, content);
    assertBothWhole();
  }

  @Test
  void aWriteNeedsItsCopiesAndTheRecordOfThoseItLacks() throws IOException {
    second.full = true;
    rig.minCopies = 2;
    assertThatThrownBy(() -> rig.put(id(1), content))
        .isInstanceOf(FullException.class)
        .hasMessageContaining("needs 2 copies, and only 1");

    rig.minCopies = 1;
    rig.recordsFail = true;
    assertThatThrownBy(() -> rig.put(id(2), content)).hasMessage("the service is away");
  }

  @Test
  void anOpenBlobEndsOnceASideHasJoinedWhichThenOwesIt() throws IOException {
    try (BlobWriter writer = rig.mirror.create(ID)) {
      writer.write(content, 0, BLOCK);
      assertThat(writer.sync()).isTrue();
      rig.join();
      writer.write(content, BLOCK, content.length - BLOCK);
      assertThat(writer.sync()).isFalse();
    }

    assertThat(rig.catchUp()).isZero();
    assertThat(rig.backends.getLast().blobs.get(ID)).isEqualTo(content);
  }

  @Test
  void catchingUpTurnsToAnotherSideAtABadSector() throws IOException {
    rig.join();
    FlakyBackend third = rig.backends.getLast();
    third.full = true;
    rig.put(ID, content);
    third.full = false;
    first.badSectors.add(0L);

    assertThat(rig.catchUp()).isZero();
    assertThat(third.blobs.get(ID)).isEqualTo(content);
  }

  @Test
  void oneRepairThatFailsLeavesTheOthersTheirEvents() throws IOException {
    for (BlobId id : List.of(id(1), id(2))) {
      rig.put(id, content);
      first.blobs.get(id)[0] ^= 1;
      assertThat(rig.read(id, content)).isTrue();
    }
    first.full = true;

    assertThatThrownBy(rig.repairs::run).hasMessage("it takes no write");
    assertThat(rig.accusations).hasSize(2);
  }

  @Test
  void aBlobThatCannotBeDeletedDoesNotKeepTheRest() throws IOException {
    BlobId next = new BlobId(ID.prefix(), ID.writer(), ID.sequence() + 1);
    rig.put(ID, content);
    rig.put(next, content);
    second.undeletable = ID;

    rig.mirror.delete(List.of(ID, next));

    assertThat(second.blobs).containsOnlyKeys(ID);
  }

  @Test
  void aDeleteThatASideMissesIsMadeLater() throws IOException {
    rig.put(ID, content);
    second.unmounted = true;

    rig.mirror.delete(List.of(ID));
    assertThat(first.blobs).isEmpty();
    assertThat(rig.catchUp()).isOne();

    second.unmounted = false;
    assertThat(rig.catchUp()).isZero();
    assertThat(second.blobs).isEmpty();
  }

  @Test
  void outagesAndTornWritesLoseNothingAcknowledgedAndAccuseNobody() {
    for (int seed = 0; seed < 300; seed++) {
      random.setSeed(seed);
      MirrorRig three = new MirrorRig(3);
      three.minCopies = 1 + seed % 2;
      Map<BlobId, byte[]> acknowledged = churn(three);

      three.backends.forEach(backend -> backend.away = backend.full = backend.unmounted = false);
      assertThat(three.catchUp()).as("seed %d", seed).isZero();
      assertThat(three.accusations).as("seed %d", seed).isEmpty();
      for (FlakyBackend backend : three.backends) {
        acknowledged.forEach((id, bytes) -> assertThat(backend.blobs.get(id)).startsWith(bytes));
      }
    }
  }

  private Map<BlobId, byte[]> churn(MirrorRig three) {
    Map<BlobId, byte[]> acknowledged = new LinkedHashMap<>();
    BlobWriter open = null;
    BlobId id = ID;
    for (int step = 0; step < 120; step++) {
      FlakyBackend backend = three.backends.get(random.nextInt(3));
      try {
        switch (random.nextInt(10)) {
          case 0 -> backend.away = random.nextBoolean();
          case 1 -> backend.unmounted = random.nextBoolean();
          case 2 -> backend.full = random.nextInt(3) == 0;
          case 3 -> three.catchUp();
          case 4 -> {
            for (Map.Entry<BlobId, byte[]> blob : acknowledged.entrySet()) {
              assertThat(three.read(blob.getKey(), blob.getValue())).isTrue();
            }
          }
          case 5 -> three.repairs.run();
          default -> {
            BlobWriter writer = open;
            open = null;
            if (writer == null) {
              id = id(step);
              writer = three.mirror.create(id);
            }
            byte[] more = bytes(BLOCK);
            writer.write(more, 0, BLOCK);
            open = writer.sync() ? writer : null;
            acknowledged.merge(id, more, Bytes::concat);
          }
        }
      } catch (UnavailableException e) {
        assertThat(e).hasMessageMatching(".+");
      }
    }
    return acknowledged;
  }
}
