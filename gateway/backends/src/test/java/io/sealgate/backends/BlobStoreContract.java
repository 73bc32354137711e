package io.sealgate.backends;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Patch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every backend must do. Each has a subclass. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class BlobStoreContract {
  static final BlobId ID = id(1);

  Backend store;

  /** Opens the place that belongs to the current test: the same one on each call. */
  abstract Backend openStore(BiFunction<String, Map<String, String>, Backend> opener);

  final Backend openStore() {
    return openStore(Backends::open);
  }

  /** Puts a file in that place behind the store's back. */
  abstract void plant(String path, byte[] content) throws IOException;

  /** The paths of all that the place holds. */
  abstract List<String> storedPaths() throws IOException;

  @BeforeEach
  void openWithoutMarker() {
    store = openStore();
  }

  @AfterEach
  void closeStore() {
    store.close();
  }

  @Test
  void markerIsAbsentUntilWrittenAndCanBeReplaced() throws IOException {
    assertThat(store.readMarker()).isEmpty();
    store.writeMarker("first");
    assertThat(store.readMarker()).contains("first");
    store.writeMarker("second");
    assertThat(store.readMarker()).contains("second");
    assertThat(storedPaths()).containsExactly(BlobStore.MARKER_NAME);
  }

  @Test
  void hugeMarkerIsCut() throws IOException {
    byte[] huge = new byte[1 << 20];
    Arrays.fill(huge, (byte) 'x');
    plant(BlobStore.MARKER_NAME, huge);
    assertThat(store.readMarker()).contains("x".repeat(256));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4096, 32_768, 262_144, 262_145, 1_000_003})
  void finishedBlobIsReadByAnotherStore(int sizeBytes) throws IOException {
    store.writeMarker("d");
    put(store, ID, bytes(sizeBytes));
    try (BlobStore other = openStore()) {
      assertThat(read(other, ID, 0, sizeBytes)).isEqualTo(bytes(sizeBytes));
    }
    assertThat(storedPaths()).containsExactlyInAnyOrder(BlobStore.MARKER_NAME, ID.path());
  }

  @Test
  void patchesMakeGrowAndMendABlobAndKeepTheRest() throws IOException {
    store.writeMarker("d");
    byte[] content = bytes(700_000);
    put(store, id(2), content);
    assertThat(store.length(ID)).isEmpty();

    store.patch(ID, List.of(Patch.from(store, id(2), 0, 300_000)));
    assertThat(store.length(ID)).hasValue(300_000);
    store.patch(
        ID,
        List.of(
            Patch.of(5, new byte[3]),
            Patch.of(70_000, new byte[4096]),
            Patch.from(store, id(2), 299_000, 401_000)));

    Arrays.fill(content, 5, 8, (byte) 0);
    Arrays.fill(content, 70_000, 74_096, (byte) 0);
    try (Backend other = openStore()) {
      assertThat(other.length(ID)).hasValue(content.length);
      assertThat(read(other, ID, 0, content.length)).isEqualTo(content);
    }
  }

  @Test
  void patchThatLeavesAGapOrLacksItsSourceKeepsWhatWasThere() throws IOException {
    store.writeMarker("d");
    put(store, ID, bytes(100));

    assertThatThrownBy(() -> store.patch(ID, List.of(Patch.of(101, new byte[1]))))
        .isInstanceOf(BlobMissingException.class);
    assertThatThrownBy(() -> store.patch(ID, List.of(Patch.from(store, id(2), 50, 100))))
        .isInstanceOf(BlobMissingException.class);
    assertThatThrownBy(() -> store.patch(id(3), List.of(Patch.of(1, new byte[1]))))
        .isInstanceOf(BlobMissingException.class);

    assertThat(read(store, ID, 0, 100)).isEqualTo(bytes(100));
    assertThat(store.length(id(3))).isEmpty();
  }

  @Test
  void blobGetsFullAndStillTakesItsLastPages() throws IOException {
    store.writeMarker("d");
    byte[] piece = bytes(1 << 20);
    long sizeBytes = 0;
    try (BlobWriter writer = store.create(ID)) {
      for (; !writer.isFull(); sizeBytes += piece.length) {
        assertThat(sizeBytes).isLessThan(64 << 20);
        writer.write(piece, 0, piece.length);
      }
      writer.write(piece, 0, piece.length);
      writer.finish();
    }
    assertThat(sizeBytes).isGreaterThanOrEqualTo(8 << 20);
    assertThat(read(store, ID, sizeBytes, piece.length)).isEqualTo(piece);
  }

  @Test
  void piecesAndRangesOfAnySizeMatchAnArray() throws IOException {
    store.writeMarker("d");
    Random random = new Random(7);
    byte[] content = bytes(700_000);
    try (BlobWriter writer = store.create(ID)) {
      for (int done = 0; done < content.length; ) {
        int length = Math.min(random.nextInt(70_000), content.length - done);
        byte[] reused = content.clone();
        writer.write(reused, done, length);
        Arrays.fill(reused, (byte) 0);
        done += length;
      }
      writer.finish();
    }
    for (int round = 0; round < 20; round++) {
      int start = random.nextInt(content.length);
      int end = start + 1 + random.nextInt(content.length - start);
      byte[] found = new byte[content.length];
      try (BlobReader reader = store.open(ID, start, end - start)) {
        for (int at = start; at < end; ) {
          int length = Math.min(random.nextInt(70_000), end - at);
          reader.readFully(found, at, length);
          at += length;
        }
      }
      assertThat(Arrays.mismatch(found, start, end, content, start, end)).isEqualTo(-1);
    }
  }

  @Test
  void absentBlobIsMissing() throws IOException {
    store.writeMarker("d");
    assertThatThrownBy(() -> read(store, ID, 0, 1))
        .isInstanceOf(BlobMissingException.class)
        .hasMessageContaining("missing");
  }

  @ParameterizedTest
  @CsvSource({"10,8,4", "10,0,11", "10,10,1", "10,5000000000,1", "0,0,1"})
  void rangePastTheEndIsMissingRatherThanShort(int sizeBytes, long offset, int length)
      throws IOException {
    store.writeMarker("d");
    put(store, ID, bytes(sizeBytes));
    assertThatThrownBy(() -> read(store, ID, offset, length))
        .isInstanceOf(BlobMissingException.class)
        .hasMessageContaining("truncated");
  }

  @Test
  void readerStaysInsideItsRange() throws IOException {
    store.writeMarker("d");
    put(store, ID, bytes(10));
    assertThatIllegalArgumentException().isThrownBy(() -> store.open(ID, 0, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> store.open(ID, -1, 2));
    try (BlobReader reader = store.open(ID, 2, 4)) {
      assertThatIllegalArgumentException().isThrownBy(() -> reader.readFully(new byte[5], 0, 5));
    }
  }

  @Test
  void readerMayBeClosedEarly() throws IOException {
    store.writeMarker("d");
    byte[] content = bytes(4 << 20);
    put(store, ID, content);
    for (int round = 0; round < 5; round++) {
      try (BlobReader reader = store.open(ID, round, content.length - round)) {
        byte[] first = new byte[1];
        reader.readFully(first, 0, 1);
        assertThat(first[0]).isEqualTo(content[round]);
      }
    }
  }

  @Test
  void syncedBytesCanBeReadAtOnceAndOutlastTheWriter() throws IOException {
    store.writeMarker("d");
    byte[] content = bytes(4 * 1_100_001);
    int synced = 0;
    try (BlobWriter writer = store.create(ID)) {
      boolean open = true;
      while (open && synced < 3 * 1_100_001) {
        writer.write(content, synced, 1_100_001);
        open = writer.sync();
        synced += 1_100_001;
        assertThat(read(store, ID, 0, synced)).isEqualTo(Arrays.copyOf(content, synced));
      }
      if (open) {
        writer.write(content, synced, 1_100_001);
      }
    }
    int kept = synced;
    assertThat(read(store, ID, 0, kept)).isEqualTo(Arrays.copyOf(content, kept));
    assertThatThrownBy(() -> read(store, ID, kept, 1)).isInstanceOf(BlobMissingException.class);
  }

  @Test
  void unfinishedBlobIsDiscarded() throws IOException {
    store.writeMarker("d");
    try (BlobWriter writer = store.create(ID)) {
      writer.write(bytes(300_000), 0, 300_000);
    }
    assertThat(storedPaths()).containsExactly(BlobStore.MARKER_NAME);
  }

  @Test
  void deleteRemovesOneBlobAndMayBeRepeated() throws IOException {
    store.writeMarker("d");
    put(store, id(1), bytes(10));
    put(store, id(2), bytes(20));
    store.delete(id(1));
    store.delete(id(1));
    store.delete(new BlobId(7, 7, 7));
    assertThat(storedPaths()).containsExactlyInAnyOrder(BlobStore.MARKER_NAME, id(2).path());
    assertThat(read(store, id(2), 0, 20)).isEqualTo(bytes(20));
  }

  @Test
  void threadsWriteReadAndDeleteSideBySide() throws Exception {
    store.writeMarker("d");
    List<Future<?>> results = new ArrayList<>();
    try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
      for (int i = 1; i <= 200; i++) {
        BlobId id = id(i);
        byte[] content = bytes(i);
        results.add(
            threads.submit(() -> {
              put(store, id, content);
              assertThat(read(store, id, 0, content.length)).isEqualTo(content);
              store.delete(id);
              return null;
            }));
      }
    }
    for (Future<?> result : results) {
      result.get();
    }
    assertThat(storedPaths()).containsExactly(BlobStore.MARKER_NAME);
  }

  @Test
  void listingShowsTheBlobsOfOnePrefix() throws IOException {
    store.writeMarker("d");
    assertThat(listed(store, ID.prefix())).isEmpty();
    List<BlobId> ids =
        List.of(
            ID,
            id(4096),
            new BlobId(ID.prefix(), Long.MIN_VALUE, Long.MIN_VALUE),
            new BlobId(ID.prefix(), Long.MAX_VALUE, Long.MAX_VALUE));
    BlobId negative = new BlobId(-1, -1, -1);
    for (BlobId id : ids) {
      put(store, id, bytes(id.equals(ID) ? 0 : 10));
    }
    put(store, negative, bytes(10));
    put(store, new BlobId(ID.prefix() + 1, 0, 0), bytes(10));

    assertThat(listed(store, ID.prefix())).containsExactlyInAnyOrderElementsOf(ids);
    assertThat(listed(store, -1)).containsExactly(negative);
    assertThat(listed(store, 7)).isEmpty();
  }

  @Test
  void consumerMayStopAListing() throws IOException {
    store.writeMarker("d");
    put(store, ID, bytes(10));
    RuntimeException enough = new IllegalStateException("enough");

    assertThatThrownBy(() ->
            store.list(
                ID.prefix(),
                id -> {
                  throw enough;
                }))
        .isSameAs(enough);
  }

  @Test
  void consumerMayDeleteWhatIsListedAndWhatIsStillToCome() throws IOException {
    store.writeMarker("d");
    List<BlobId> ids = List.of(id(1), id(2), id(4096), new BlobId(ID.prefix(), 1, 1));
    for (BlobId id : ids) {
      put(store, id, bytes(10));
    }

    store.list(
        ID.prefix(),
        found ->
            assertThat(ids)
                .contains(found)
                .allSatisfy(
                    id -> assertThatCode(() -> store.delete(id)).doesNotThrowAnyException()));

    assertThat(storedPaths()).containsExactly(BlobStore.MARKER_NAME);
  }

  @Test
  void listingBesideWritesAndDeletesShowsWhatStays() throws Exception {
    store.writeMarker("d");
    put(store, ID, bytes(10));
    try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
      Future<?> churn =
          thread.submit(() -> {
            for (int i = 0; i < 40; i++) {
              BlobId id = new BlobId(ID.prefix(), i % 2, i);
              put(store, id, bytes(10));
              store.delete(id);
            }
            return null;
          });
      do {
        assertThat(listed(store, ID.prefix())).containsOnlyOnce(ID);
      } while (!churn.isDone());
      churn.get();
    }
  }

  @Test
  void readOnlyStoreReadsAndRefusesEveryChange() throws IOException {
    store.writeMarker("d");
    put(store, ID, bytes(10));

    try (Backend reader = openStore(Backends::openReadOnly)) {
      assertThat(
              List.<ThrowingCallable>of(
                  () -> reader.create(id(2)),
                  () -> reader.patch(ID, List.of(Patch.of(0, new byte[10]))),
                  () -> reader.delete(ID),
                  () -> reader.removeLeftovers(ID.prefix()),
                  () -> reader.writeMarker("e")))
          .allSatisfy(call ->
              assertThatThrownBy(call)
                  .isInstanceOf(UnavailableException.class)
                  .hasMessageContaining("only for reading"));
      assertThat(reader.readMarker()).contains("d");
      assertThat(listed(reader, ID.prefix())).containsExactly(ID);
      assertThat(reader.length(ID)).hasValue(10);
      assertThat(read(reader, ID, 0, 10)).isEqualTo(bytes(10));
    }
  }

  /** For the stores in which others can leave names of their own. */
  void assertListingIgnoresOtherNames() throws IOException {
    store.writeMarker("d");
    put(store, ID, bytes(10));
    for (String path :
        List.of(
            id(2).path() + ".tmp",
            id(3).path() + "/inside",
            id(4).path().replace("/0000000000000/", "/0000000000001/"),
            id(0xf).path().replace("000f", "000F"),
            BlobPaths.folderOf(ID.prefix()) + "/notes 100%.txt")) {
      plant(path, bytes(1));
    }

    assertThat(listed(store, ID.prefix())).containsExactly(ID);
  }

  static List<BlobId> listed(Backend store, long prefix) throws IOException {
    List<BlobId> found = new ArrayList<>();
    store.list(prefix, found::add);
    return found;
  }

  static BlobId id(long sequence) {
    return new BlobId(0xabc, -5, sequence);
  }

  static byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  static void put(BlobStore store, BlobId id, byte[] content) throws IOException {
    try (BlobWriter writer = store.create(id)) {
      writer.write(content, 0, content.length);
      writer.finish();
    }
  }

  static byte[] read(BlobStore store, BlobId id, long offset, int length) throws IOException {
    try (BlobReader reader = store.open(id, offset, length)) {
      byte[] found = new byte[length];
      reader.readFully(found, 0, length);
      return found;
    }
  }
}
