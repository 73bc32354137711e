package io.sealgate.backends.device;

import static io.sealgate.backends.device.Blobs.bytes;
import static io.sealgate.backends.device.Blobs.fill;
import static io.sealgate.backends.device.Blobs.id;
import static io.sealgate.backends.device.Blobs.put;
import static io.sealgate.backends.device.Blobs.read;
import static io.sealgate.backends.device.Layout.BLOCK_BYTES;
import static io.sealgate.backends.device.MemoryDisk.SECTOR_BYTES;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Patch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Decay and forgery in the header and the table. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamageTest {
  /** Enough for two table pages. */
  private static final int BLOBS = 100;

  private static final int BLOB_BYTES = 300;
  private static final int GARBAGE_SEQUENCE = 1000;

  enum Harm {
    NOISE,
    ZEROS,
    FLIPPED_BIT,
    UNREADABLE,
    LOST_WRITE
  }

  enum Outcome {
    WRITABLE,
    READ_ONLY,
    UNAVAILABLE
  }

  private final MemoryDisk disk = new MemoryDisk(2, 0);

  /** Both copies of the header, then of each page. */
  private final List<Long> places = new ArrayList<>();

  private final List<byte[]> earlier = new ArrayList<>();
  private final List<byte[]> sound = new ArrayList<>();

  @BeforeEach
  void storeBlobs() throws IOException {
    places.add((long) HeaderCopies.position(0));
    places.add((long) HeaderCopies.position(1));
    for (int index = 0; index < 4; index++) {
      places.add(disk.layout.pagePosition(index % 2, index / 2));
    }
    try (DeviceStore store = disk.format()) {
      for (int sequence = 0; sequence < BLOBS; sequence++) {
        put(store, id(sequence), bytes(sequence, BLOB_BYTES));
        if (sequence == 50) {
          places.forEach(place -> earlier.add(disk.peek(place, BLOCK_BYTES)));
        }
      }
    }
    places.forEach(place -> sound.add(disk.peek(place, BLOCK_BYTES)));
  }

  /** Harming the copies one after the other also shows that a start mends them. */
  @ParameterizedTest
  @EnumSource
  void oneDamagedCopyLosesNothing(Harm harm) throws IOException {
    for (int index = 0; index < places.size(); index++) {
      long place = places.get(index);
      switch (harm) {
        case NOISE -> disk.poke(place, bytes(index, SECTOR_BYTES));
        case ZEROS -> disk.poke(place, new byte[BLOCK_BYTES]);
        // In a header this is the version, and in a page the first blob's id.
        case FLIPPED_BIT -> disk.poke(place + 19, new byte[] {(byte) (peekByte(place + 19) ^ 2)});
        case UNREADABLE -> disk.makeUnreadable(place);
        case LOST_WRITE -> disk.poke(place, earlier.get(index));
      }
      try (DeviceStore store = disk.newStore()) {
        assertThat(store.readMarker()).contains("d");
        assertIntact(store, 0, BLOBS);
      }
    }
    DeviceStore store = disk.newStore();
    assertThat(fill(store, BLOBS, BLOB_BYTES)).isEqualTo(disk.layout.dataBlocks() - BLOBS);
    assertIntact(store, 0, BLOBS);
  }

  @Test
  void pageLostInBothCopiesStopsWritingAndCanBePutBack() throws IOException {
    disk.poke(places.get(2), bytes(1, SECTOR_BYTES));
    disk.poke(places.get(3), bytes(2, SECTOR_BYTES));
    try (DeviceStore store = disk.newStore()) {
      assertThat(store.length(id(0))).isEmpty();
      assertIntact(store, TablePage.SLOTS, BLOBS);
      assertThatThrownBy(() -> store.create(id(BLOBS)))
          .isExactlyInstanceOf(UnavailableException.class)
          .hasMessageContaining("only read");
    }
    disk.poke(places.get(3), sound.get(3));
    assertIntact(disk.newStore(), 0, BLOBS);
  }

  @Test
  void pageThatCannotBeReadIsAnOutageAndNotALoss() throws IOException {
    disk.makeUnreadable(places.get(2));
    disk.makeUnreadable(places.get(3));
    assertThatThrownBy(() -> disk.newStore().length(id(0)))
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining("unreadable");
  }

  @Test
  void unreadableSectorBeforeTheHeaderDoesNoHarm() throws IOException {
    disk.makeUnreadable(0);

    assertIntact(disk.newStore(), 0, BLOBS);
  }

  @Test
  void patchReplacesAnUnreadableDataSector() throws IOException {
    DeviceStore store = disk.newStore();
    put(store, id(BLOBS), bytes(7, BLOCK_BYTES));
    disk.makeUnreadable(disk.layout.dataPosition((long) BLOBS * BLOCK_BYTES));
    assertThatThrownBy(() -> read(store, id(BLOBS))).isInstanceOf(UnavailableException.class);
    assertIntact(store, 0, BLOBS);
    store.patch(id(BLOBS), List.of(Patch.of(0, bytes(7, BLOCK_BYTES))));
    assertThat(read(store, id(BLOBS))).isEqualTo(bytes(7, BLOCK_BYTES));
  }

  @Test
  void laterVersionInEitherCopyIsRefusedUntouched() {
    for (int copy = 0; copy < Layout.COPIES; copy++) {
      restore();
      byte[] header = sound.get(copy).clone();
      ByteBuffer.wrap(header).putInt(16, Header.VERSION + 1);
      disk.poke(places.get(copy), Checksums.stamp(header));
      disk.failAfter(0);
      DeviceStore store = disk.newStore();
      assertThatThrownBy(store::readMarker).hasMessageContaining("format version 2");
      assertThatThrownBy(() -> store.writeMarker("d")).hasMessageContaining("format version 2");
      assertThat(disk.hasFailed()).as("a write was tried").isFalse();
    }
  }

  @Test
  void garbageCausesOnlyMissingBlobsOrAnOutage() throws IOException {
    tryGarbage(0, 300);
  }

  @Test
  @Tag("full")
  void garbageCausesOnlyMissingBlobsOrAnOutageForManySeeds() throws IOException {
    tryGarbage(1000, 20_000);
  }

  private void tryGarbage(int firstSeed, int seeds) throws IOException {
    long formatId = requireNonNull(Header.decode(sound.getFirst())).formatId();
    Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
    for (int seed = firstSeed; seed < firstSeed + seeds; seed++) {
      restore();
      Random random = new Random(seed * 0x9e3779b97f4a7c15L);
      for (int forgeries = 1 + random.nextInt(3); forgeries > 0; forgeries--) {
        forge(random, formatId);
      }
      try (DeviceStore store = disk.newStore()) {
        outcomes.merge(exercise(store), 1, Integer::sum);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed, e);
      }
    }
    assertThat(outcomes).containsOnlyKeys(Outcome.values());
  }

  /** Mostly with a right checksum and in both copies, or it would not reach the parser. */
  private void forge(Random random, long formatId) {
    int pair = random.nextInt(3);
    ByteBuffer block = ByteBuffer.wrap(disk.peek(places.get(2 * pair), BLOCK_BYTES));
    long[] numbers = {
      0,
      1,
      -1,
      2,
      85,
      86,
      167,
      168,
      4096,
      8192,
      1 << 19,
      Integer.MAX_VALUE,
      Long.MAX_VALUE,
      Long.MIN_VALUE,
      Long.MAX_VALUE - 4095,
      random.nextInt(200),
      random.nextLong()
    };
    long number = numbers[random.nextInt(numbers.length)];
    if (random.nextInt(20) == 0) {
      random.nextBytes(block.array());
    } else if (pair == 0) {
      block.putInt(16 + 4 * random.nextInt(12), (int) number);
    } else if (random.nextInt(8) == 0) {
      block.putInt(4 * random.nextInt(3), (int) number);
    } else {
      block.putLong(12 + 48 * random.nextInt(15) + 8 * (2 + random.nextInt(4)), number);
    }
    if (random.nextInt(10) > 0) {
      Checksums.stamp(block.array(), pair == 0 ? new long[0] : new long[] {formatId, pair - 1});
    }
    disk.poke(places.get(2 * pair), block.array());
    if (random.nextInt(5) > 0) {
      disk.poke(places.get(2 * pair + 1), block.array());
    }
  }

  private Outcome exercise(DeviceStore store) throws IOException {
    try {
      store.length(id(0));
    } catch (UnavailableException e) {
      return Outcome.UNAVAILABLE;
    }
    for (int sequence = 0; sequence < BLOBS; sequence++) {
      if (store.length(id(sequence)).isPresent()) {
        assertThat(read(store, id(sequence)).length).isLessThan((int) disk.layout.sizeBytes());
      }
    }
    try {
      store.delete(id(0));
    } catch (UnavailableException e) {
      assertThat(e).hasMessageContaining("only read");
      return Outcome.READ_ONLY;
    }
    for (int sequence = 1; sequence < 15; sequence++) {
      store.delete(id(sequence));
    }
    int added = fill(store, GARBAGE_SEQUENCE, 60_000);
    for (int sequence = GARBAGE_SEQUENCE; sequence < GARBAGE_SEQUENCE + added; sequence++) {
      assertThat(read(store, id(sequence))).isEqualTo(bytes(sequence, 60_000));
    }
    return Outcome.WRITABLE;
  }

  private void restore() {
    for (int index = 0; index < places.size(); index++) {
      disk.poke(places.get(index), sound.get(index));
    }
  }

  private byte peekByte(long position) {
    return disk.peek(position, 1)[0];
  }

  private static void assertIntact(DeviceStore store, int from, int to) throws IOException {
    for (int sequence = from; sequence < to; sequence++) {
      assertThat(read(store, id(sequence))).isEqualTo(bytes(sequence, BLOB_BYTES));
    }
  }
}
