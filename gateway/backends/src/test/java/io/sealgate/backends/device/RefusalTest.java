package io.sealgate.backends.device;

import static io.sealgate.backends.device.Blobs.bytes;
import static io.sealgate.backends.device.Blobs.id;
import static io.sealgate.backends.device.Blobs.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sealgate.engine.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is not blank, or not a device, is left as it is. */
class RefusalTest {
  private static final int IMAGE_BYTES = 8 << 20;

  @TempDir Path temporary;

  @BeforeEach
  void makeImage() throws IOException {
    Images.resize(image(), IMAGE_BYTES);
  }

  @ParameterizedTest
  @CsvSource({
    "mkfs.ext4 -q -F, an ext file system",
    "mkswap, swap space",
    "mkfs.minix, data of an unknown kind",
    "mkfs.vfat, a boot sector"
  })
  void outputOfARealToolIsRefused(String command, String content) throws Exception {
    run(command);
    assertRefused(content);
  }

  @ParameterizedTest
  @CsvSource({
    "510, 55aa, a partition table",
    "0, 4c554b53babe, a LUKS volume",
    "512, 4c4142454c4f4e45, an LVM volume",
    "4096, fc4e2ba9, a RAID member",
    // RAID 1.0, a backup partition table, and a partition whose table was wiped.
    "-8192, fc4e2ba9, data of an unknown kind",
    "-512, 4546492050415254, data of an unknown kind",
    "1049656, 53ef, data of an unknown kind"
  })
  void signatureAtEitherEndIsRefused(int position, String magic, String content)
      throws IOException {
    Images.overwrite(image(), Math.floorMod(position, IMAGE_BYTES), HexFormat.of().parseHex(magic));
    assertRefused(content);
  }

  @Test
  void formatMadeOverOursIsRefusedThoughOurHeaderIsLeft() throws Exception {
    try (DeviceStore store = DeviceStore.at(image())) {
      store.writeMarker("d");
      run("mkswap");
      assertThat(store.readMarker()).isEmpty();
    }
    assertRefused("swap space");
  }

  @Test
  void unknownFormatMadeOverOursIsNotWrittenTo() throws Exception {
    try (DeviceStore store = DeviceStore.at(image())) {
      store.writeMarker("d");
    }
    run("mkfs.minix");
    byte[] before = Files.readAllBytes(image());

    try (DeviceStore store = DeviceStore.at(image())) {
      assertThatThrownBy(() -> put(store, id(1), bytes(1, 10)))
          .isInstanceOf(UnavailableException.class)
          .hasMessageContaining("first 256 KiB");
      assertThatThrownBy(() -> store.writeMarker("d")).hasMessageContaining("first 256 KiB");
    }
    assertThat(Arrays.mismatch(Files.readAllBytes(image()), before)).isEqualTo(-1);
  }

  @Test
  void strayBytesAtTheFrontStopTheStoreUntilTheyAreZeroed() throws IOException {
    try (DeviceStore store = DeviceStore.at(image())) {
      store.writeMarker("d");
      put(store, id(1), bytes(1, 10));
      Images.overwrite(image(), HeaderCopies.position(0) - 1, new byte[] {1});
      assertThatThrownBy(store::readMarker).hasMessageContaining("first 256 KiB");
      try (DeviceStore reader = DeviceStore.readOnlyAt(image())) {
        assertThat(reader.length(id(1))).hasValue(10);
      }

      Images.overwrite(image(), 0, new byte[256 << 10]);
      assertThat(Blobs.read(store, id(1))).isEqualTo(bytes(1, 10));
    }
  }

  @Test
  void deviceWithTwoDamagedHeadersIsNotBlank() throws IOException {
    try (DeviceStore store = DeviceStore.at(image())) {
      store.writeMarker("d");
      put(store, id(1), bytes(1, 10));
    }
    Images.overwrite(image(), HeaderCopies.position(0), bytes(1, 512));
    Images.overwrite(image(), HeaderCopies.position(1), bytes(2, 512));
    assertRefused("data of an unknown kind");
  }

  @Test
  void wipingAsTheRefusalSaysIsEnough() throws IOException {
    Files.write(image(), bytes(1, IMAGE_BYTES));
    assertRefused("first and last 2 MiB");
    Images.overwrite(image(), 0, new byte[2 << 20]);
    Images.overwrite(image(), IMAGE_BYTES - (2 << 20), new byte[2 << 20]);
    try (DeviceStore store = DeviceStore.at(image())) {
      store.writeMarker("d");
      put(store, id(1), bytes(1, 10));
    }
    assertThat(Images.blobsIn(image())).containsOnlyKeys(id(1));
  }

  @ParameterizedTest
  @CsvSource({"absent, no such device", "., neither a block device", "empty, at least 5 MiB"})
  void whatCannotBeADeviceIsRefused(String name, String reason) throws IOException {
    Files.createFile(temporary.resolve("empty"));
    try (DeviceStore store = DeviceStore.at(temporary.resolve(name))) {
      assertThatThrownBy(() -> store.writeMarker("d"))
          .isInstanceOf(UnavailableException.class)
          .hasMessageContaining(reason);
    }
    assertThat(temporary.resolve("absent")).doesNotExist();
    assertThat(temporary.resolve("empty")).isEmptyFile();
  }

  private void assertRefused(String content) throws IOException {
    byte[] before = Files.readAllBytes(image());
    try (DeviceStore store = DeviceStore.at(image())) {
      assertThat(store.readMarker()).isEmpty();
      assertThatThrownBy(() -> store.writeMarker("d"))
          .isInstanceOf(UnavailableException.class)
          .hasMessageContainingAll(content, "wipe it");
      assertThatThrownBy(() -> store.create(id(1))).isInstanceOf(UnavailableException.class);
      assertThatThrownBy(() -> store.delete(id(1))).isInstanceOf(UnavailableException.class);
    }
    assertThat(Arrays.mismatch(Files.readAllBytes(image()), before)).isEqualTo(-1);
  }

  private void run(String command) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of(command.split(" ", -1)));
    Optional<Path> tool =
        Stream.of("/usr/sbin", "/sbin", "/usr/bin")
            .map(folder -> Path.of(folder, words.getFirst()))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(tool.isPresent(), words.getFirst() + " is not installed");
    words.set(0, tool.orElseThrow().toString());
    words.add(image().toString());
    Process process =
        new ProcessBuilder(words)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertThat(process.waitFor()).isZero();
  }

  private Path image() {
    return temporary.resolve("image");
  }
}
