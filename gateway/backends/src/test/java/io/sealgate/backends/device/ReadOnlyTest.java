package io.sealgate.backends.device;

import static io.sealgate.backends.device.Blobs.bytes;
import static io.sealgate.backends.device.Blobs.id;
import static io.sealgate.backends.device.Blobs.put;
import static io.sealgate.backends.device.Blobs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.backends.Backends;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A device that is opened only for reading. */
class ReadOnlyTest {
  @Test
  void showsWhatAGatewayWouldAfterAnyCrashAndChangesNothing() throws IOException {
    Random random = new Random(1);
    MemoryDisk disk = new MemoryDisk(3, 1);
    StoreModel model = new StoreModel(random);
    DeviceStore gateway = disk.format();
    for (int round = 0; round < 100; round++) {
      disk.failAfter(random.nextInt(200));
      try {
        while (true) {
          model.step(gateway);
        }
      } catch (UnavailableException e) {
        assertThat(disk.hasFailed()).isTrue();
      }
      if (random.nextInt(4) > 0) {
        disk.cutPower();
      }

      disk.failAfter(0);
      Map<BlobId, ByteBuffer> seen;
      try (DeviceStore reader = disk.newReader()) {
        seen = contents(reader);
      }
      assertThat(disk.hasFailed()).as("a write or a flush was tried").isFalse();

      disk.failAfter(Long.MAX_VALUE);
      gateway = disk.newStore();
      model.checkAndAdopt(gateway);
      assertThat(seen).isEqualTo(contents(gateway));
    }
  }

  @Test
  void leavesARunningGatewayAloneAndOutlastsItsRestart() throws IOException {
    MemoryDisk disk = new MemoryDisk(1, 0);
    DeviceStore gateway = disk.format();
    put(gateway, id(1), bytes(1, 5000));
    DeviceStore reader = disk.newReader();

    assertThat(read(reader, id(1))).isEqualTo(bytes(1, 5000));
    put(gateway, id(2), bytes(2, 5000));
    put(disk.newStore(), id(3), bytes(3, 5000));
    assertThat(contents(reader)).containsOnlyKeys(id(1), id(2), id(3));
  }

  @Test
  void neitherFormatsNorWrites() throws IOException {
    MemoryDisk disk = new MemoryDisk(1, 0);
    DeviceStore reader = disk.newReader();
    assertThatThrownBy(() -> reader.writeMarker("e")).hasMessageContaining("only for reading");
    assertThat(reader.readMarker()).isEmpty();

    disk.format().close();
    assertThatThrownBy(() -> reader.writeMarker("e")).hasMessageContaining("only for reading");
    assertThatThrownBy(() -> reader.create(id(1))).hasMessageContaining("only for reading");
  }

  @Test
  void imageThatIsLockedGrownAndDamagedIsReadAndKeepsEveryByte(@TempDir Path temporary)
      throws IOException {
    Path image = temporary.resolve("image");
    Images.resize(image, 8 << 20);
    try (DeviceStore gateway = DeviceStore.at(image)) {
      gateway.writeMarker("d");
      put(gateway, id(1), bytes(1, 5000));
    }
    Images.resize(image, 9 << 20);
    Images.overwrite(image, HeaderCopies.position(0), bytes(2, 512));
    Images.overwrite(image, Layout.EDGE_BYTES, bytes(3, 512));
    byte[] before = Files.readAllBytes(image);

    try (FileChannel holder = FileChannel.open(image, StandardOpenOption.WRITE);
        FileLock lock = holder.lock();
        Backend reader =
            Backends.openReadOnly("device://" + image.toUri().getRawPath(), Map.of())) {
      assertThat(lock.isShared()).isFalse();
      assertThat(reader.readMarker()).contains("d");
      assertThat(read(reader, id(1))).isEqualTo(bytes(1, 5000));
    }

    assertThat(Arrays.mismatch(Files.readAllBytes(image), before)).isEqualTo(-1);
  }

  private static Map<BlobId, ByteBuffer> contents(Backend store) throws IOException {
    Map<BlobId, ByteBuffer> contents = new HashMap<>();
    store.list(id(0).prefix(), id -> contents.put(id, ByteBuffer.allocate(0)));
    for (Map.Entry<BlobId, ByteBuffer> blob : contents.entrySet()) {
      blob.setValue(ByteBuffer.wrap(read(store, blob.getKey())));
    }
    return contents;
  }
}
