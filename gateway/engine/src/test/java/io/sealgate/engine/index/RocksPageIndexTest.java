package io.sealgate.engine.index;

import static io.sealgate.engine.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.tree.PageHash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RocksPageIndexTest {
  private static final PageHash HASH = new PageHash(1, 2, 3, 4);
  private static final byte[] PAGE = noise(4000, 1);

  @TempDir Path folder;

  private RocksPageIndex open() {
    return new RocksPageIndex(folder, 1 << 30);
  }

  private void fill() {
    try (RocksPageIndex index = open()) {
      index.put(HASH, PAGE);
    }
  }

  @Test
  void pagesOutliveARestartAndComeBackOnlyAtTheirOwnLength() {
    fill();
    try (RocksPageIndex index = open()) {
      assertThat(index.get(HASH, PAGE.length)).contains(PAGE);
      assertThat(index.get(HASH, PAGE.length - 1)).isEmpty();
      assertThat(index.get(HASH, PAGE.length + 1)).isEmpty();
      assertThat(index.get(new PageHash(0, 0, 0, 0), PAGE.length)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"CURRENT", "MANIFEST", ".sst"})
  void damageToAnyFileIsRepaired(String name) throws IOException {
    fill();
    List<Path> victims;
    try (Stream<Path> files = Files.list(folder)) {
      victims = files.filter(file -> file.getFileName().toString().contains(name)).toList();
    }
    assertThat(victims).isNotEmpty();
    for (Path file : victims) {
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length / 2] ^= 1;
      Files.write(file, bytes);
    }
    try (RocksPageIndex index = open()) {
      assertThat(index.get(HASH, PAGE.length)).isEmpty();
      index.put(HASH, PAGE);
      assertThat(index.get(HASH, PAGE.length)).contains(PAGE);
    }
  }

  @Test
  void aFolderInUseIsLeftToItsUser() {
    fill();
    try (RocksPageIndex first = open();
        RocksPageIndex second = open()) {
      second.put(HASH, PAGE);
      assertThat(second.get(HASH, PAGE.length)).isEmpty();
      assertThat(first.get(HASH, PAGE.length)).contains(PAGE);
    }
  }

  @Test
  void aPlantedLinkIsNotWrittenThrough(@TempDir Path trusted) throws IOException {
    Path secret = Files.writeString(trusted.resolve("master.key"), "secret");
    for (String name : List.of("LOG", "MANIFEST-000001", "000004.log", "000000.dbtmp")) {
      Files.createSymbolicLink(folder.resolve(name), secret);
    }
    Path log = Files.writeString(trusted.resolve("000001.log"), "log");
    Files.createSymbolicLink(folder.resolve("archive"), trusted);
    Files.createSymbolicLink(folder.resolve("LOCK"), trusted.resolve("absent"));
    Files.writeString(folder.resolve("CURRENT"), "damaged");
    try (RocksPageIndex index = open()) {
      index.put(HASH, PAGE);
      assertThat(index.get(HASH, PAGE.length)).contains(PAGE);
    }
    assertThat(secret).hasContent("secret");
    assertThat(log).exists();
    assertThat(trusted.resolve("absent")).doesNotExist();
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aPlantedFifoIsNotWaitedOn() throws Exception {
    Process mkfifo =
        new ProcessBuilder("mkfifo", "CURRENT", "000008.sst").directory(folder.toFile()).start();
    assertThat(mkfifo.waitFor()).isZero();
    fill();
    try (RocksPageIndex index = open()) {
      assertThat(index.get(HASH, PAGE.length)).contains(PAGE);
    }
  }
}
