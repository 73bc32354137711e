package io.sealgate.backends.device;

import static io.sealgate.backends.device.Blobs.bytes;
import static io.sealgate.backends.device.Blobs.fill;
import static io.sealgate.backends.device.Blobs.freeBytes;
import static io.sealgate.backends.device.Blobs.id;
import static io.sealgate.backends.device.Blobs.put;
import static io.sealgate.backends.device.Blobs.read;
import static io.sealgate.backends.device.Layout.BLOCK_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.engine.FullException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.blob.Patch;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Who gets which blocks, and when they come back. */
class AllocationTest {
  private final MemoryDisk disk = new MemoryDisk(4, 0);
  private final int blocks = (int) disk.layout.dataBlocks();

  @Test
  void fullDeviceStillDeletesAndMendsAndItsHolesMakeOneBlob() throws IOException {
    DeviceStore store = disk.format();
    assertThat(fill(store, 0, 100)).isEqualTo(blocks);
    assertThat(freeBytes(store)).isZero();
    store.patch(id(1), List.of(Patch.of(0, bytes(-1, 200))));
    for (int sequence = 0; sequence < blocks; sequence += 2) {
      store.delete(id(sequence));
    }
    byte[] large = bytes(-2, blocks / 2 * BLOCK_BYTES);
    put(store, id(-2), large);

    DeviceStore restarted = disk.newStore();
    assertThat(read(restarted, id(-2))).isEqualTo(large);
    assertThat(read(restarted, id(1))).isEqualTo(bytes(-1, 200));
    assertThat(read(restarted, id(3))).isEqualTo(bytes(3, 100));
  }

  @Test
  void writerThatFindsNoRoomKeepsWhatItSyncedAndFreesTheRest() throws IOException {
    DeviceStore store = disk.format();
    byte[] half = bytes(1, blocks / 2 * BLOCK_BYTES);
    try (BlobWriter writer = store.create(id(1))) {
      writer.write(half, 0, 10);
      writer.sync();
      writer.write(half, 0, half.length);
      assertThatThrownBy(() -> writer.write(half, 0, half.length))
          .isInstanceOf(FullException.class)
          .hasMessage("backend memory cannot write: it is full");
      assertThatThrownBy(writer::finish).isInstanceOf(UnavailableException.class);
    }
    assertThat(read(store, id(1))).isEqualTo(Arrays.copyOf(half, 10));
    assertThat(freeBytes(store)).isEqualTo((blocks - 1L) * BLOCK_BYTES);
  }

  @Test
  void emptyBlobsCanFillTheTable() throws IOException {
    DeviceStore store = disk.format();
    assertThat(fill(store, 0, 0)).isEqualTo(4 * TablePage.SLOTS);
    store.delete(id(7));
    assertThat(fill(store, 1000, 1)).isEqualTo(1);
  }

  @Test
  void heapBoundsTheTable() throws IOException {
    DeviceStore small = disk.newStore(1);
    small.writeMarker("d");
    assertThat(fill(small, 0, 1)).isEqualTo(TablePage.SLOTS);
    assertThatThrownBy(() -> put(small, id(-1), new byte[1])).hasMessageContaining("-Xmx");
    assertThat(fill(disk.newStore(), 1000, 1)).isEqualTo(blocks - TablePage.SLOTS);
    assertThatThrownBy(disk.newStore(1)::readMarker).hasMessageContaining("-Xmx");
  }

  @Test
  void gatewayWhoseHeapIsTooSmallDoesNotTakeTheDeviceFromAnother() throws IOException {
    DeviceStore running = disk.format();
    fill(running, 0, 1);

    assertThatThrownBy(disk.newStore(1)::readMarker).hasMessageContaining("-Xmx");

    assertThat(running.readMarker()).contains("d");
  }

  @Test
  void readerOfADeletedBlobDoesNotSeeItsSuccessor() throws IOException {
    DeviceStore store = disk.format();
    put(store, id(1), bytes(1, 100));
    try (BlobReader reader = store.open(id(1), 0, 100)) {
      store.delete(id(1));
      put(store, id(2), bytes(2, 100));
      assertThatThrownBy(() -> reader.readFully(new byte[100], 0, 100))
          .isInstanceOf(BlobMissingException.class);
    }
  }

  @Test
  void writerOfADeletedBlobDoesNotHarmItsSuccessor() throws IOException {
    DeviceStore store = disk.format();
    try (BlobWriter writer = store.create(id(1))) {
      writer.write(new byte[10], 0, 10);
      store.delete(id(1));
      put(store, id(2), bytes(2, 100));
      assertThatThrownBy(() -> writer.write(new byte[10], 0, 10))
          .isInstanceOf(UnavailableException.class);
    }
    assertThat(read(store, id(2))).isEqualTo(bytes(2, 100));
    assertThat(freeBytes(store)).isEqualTo((blocks - 1L) * BLOCK_BYTES);
  }

  @Test
  void blobCanBePatchedWhileItsWriterIsOpen() throws IOException {
    DeviceStore store = disk.format();
    byte[] content = bytes(1, 20_000);
    try (BlobWriter writer = store.create(id(1))) {
      writer.write(new byte[5000], 0, 5000);
      writer.sync();
      writer.write(content, 5000, 5000);
      store.patch(id(1), List.of(Patch.of(0, Arrays.copyOf(content, 5000))));
      assertThat(store.length(id(1))).hasValue(5000);
      writer.write(content, 10_000, 10_000);
      writer.finish();
    }
    assertThat(read(disk.newStore(), id(1))).isEqualTo(content);
  }

  @Test
  void patchWithAGapOrAFailingSourceTakesNoRoom() throws IOException {
    DeviceStore store = disk.format();
    Patch front = Patch.of(0, bytes(1, 9000));
    for (Patch bad : List.of(Patch.of(9001, new byte[1]), Patch.from(store, id(2), 9000, 1))) {
      assertThatThrownBy(() -> store.patch(id(1), List.of(front, bad)))
          .isInstanceOf(BlobMissingException.class);
    }
    assertThat(store.length(id(1))).isEmpty();
    assertThat(freeBytes(store)).isEqualTo((long) blocks * BLOCK_BYTES);
  }

  @Test
  void idThatIsStoredCannotBeCreatedAgain() throws IOException {
    DeviceStore store = disk.format();
    put(store, id(1), bytes(1, 10));
    assertThatThrownBy(() -> store.create(id(1))).hasMessageContaining("exists already");
  }
}
