package io.sealgate.it;

import static io.sealgate.it.harness.Content.BLOCK;
import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Folders;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Real files from the JDK, with the sizes and names that tend to go wrong. */
record SampleFolder(Path root) {
  private static final List<Integer> SIZES =
      List.of(0, 1, 4 * KIB, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK, 2 * BLOCK + 1, 17 * MIB + 3);

  private static final List<String> NAMES =
      List.of(
          "two  spaces .txt",
          "plus+percent%20%2F%.txt",
          "a=b&c=d?e#f;*.txt",
          "<tag attr=\"x\">&amp;'.xml",
          "naïve/日本語/🔒.txt",
          "$(echo)`x`~[1]{2}^|.txt",
          "-rf",
          ".hidden",
          "order/dir/x",
          "order/dir-2/x",
          "order/dir.x",
          "n".repeat(200) + "/" + "m".repeat(200));

  static SampleFolder create(Path root, int realFiles) throws IOException {
    Path classes = Path.of(URI.create("jrt:/java.base"));
    try (Stream<Path> all = Files.walk(classes)) {
      List<Path> chosen = all.filter(Files::isRegularFile).sorted().limit(realFiles).toList();
      assertThat(chosen).hasSize(realFiles);
      for (Path file : chosen) {
        write(root.resolve("jdk/" + classes.relativize(file)), Files.readAllBytes(file));
      }
    }
    for (Content content : Content.values()) {
      for (int size : SIZES) {
        write(root.resolve("sizes/" + content + "-" + size), content.bytes(size, size));
      }
    }
    for (String name : NAMES) {
      write(root.resolve("names/" + name), Content.TEXT.bytes(100, name.hashCode()));
    }
    return new SampleFolder(root);
  }

  /** The keys that the files have once uploaded under a prefix. */
  List<String> keysUnder(String prefix) {
    return namesUnder(root).stream().map(name -> prefix + "/" + name).toList();
  }

  void assertCopiedTo(Path copy) throws IOException {
    assertThat(namesUnder(copy)).as("files in %s", copy).isEqualTo(namesUnder(root));
    for (Path name : namesUnder(root)) {
      assertThat(Files.mismatch(root.resolve(name), copy.resolve(name)))
          .as("first wrong byte of %s", copy.resolve(name))
          .isEqualTo(-1);
    }
  }

  private static List<Path> namesUnder(Path folder) {
    return Folders.files(folder).stream().map(folder::relativize).toList();
  }

  private static void write(Path file, byte[] content) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, content);
  }
}
