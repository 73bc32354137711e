package io.sealgate.benchmarks.integrity;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The paper's five kinds of file. */
enum FileKind {
  TEXT("Text"),
  OBJECT("Object"),
  EXECUTABLE("Executable"),
  IMAGE("Image"),
  COMPRESSED("Compressed");

  /** The paper's endings, and two more in which Debian keeps its manuals. */
  private static final Pattern TEXT_NAME =
      Pattern.compile(".*\\.(txt|tex|c|h|cpp|java|ps|pdf|pod|html)");

  private static final Pattern OBJECT_NAME = Pattern.compile(".*\\.(a|o|so(\\.\\d+)*)");
  private static final Pattern IMAGE_NAME = Pattern.compile(".*\\.jpe?g");
  private static final Pattern COMPRESSED_NAME = Pattern.compile(".*\\.(gz|tgz|xz)");
  private static final byte[] ELF_MAGIC = {0x7f, 'E', 'L', 'F'};

  /** The paper took archives; below this, a compressed file is mostly a manual page. */
  private static final int SMALLEST_ARCHIVE_BYTES = 100 * 1024;

  private final String label;

  FileKind(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  static Optional<FileKind> of(Path file) throws IOException {
    String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
    if (TEXT_NAME.matcher(name).matches()) {
      return Optional.of(TEXT);
    }
    if (OBJECT_NAME.matcher(name).matches()) {
      return Optional.of(OBJECT);
    }
    if (IMAGE_NAME.matcher(name).matches()) {
      return Optional.of(IMAGE);
    }
    if (COMPRESSED_NAME.matcher(name).matches() && Files.size(file) >= SMALLEST_ARCHIVE_BYTES) {
      return Optional.of(COMPRESSED);
    }
    try (InputStream start = Files.newInputStream(file)) {
      boolean isElf = Arrays.equals(start.readNBytes(ELF_MAGIC.length), ELF_MAGIC);
      return isElf ? Optional.of(EXECUTABLE) : Optional.empty();
    }
  }

  /** The given headings, and then one for each kind. */
  static List<String> headings(String... first) {
    return cells(FileKind::label, first);
  }

  /** The given cells, and then one for each kind. */
  static List<String> cells(Function<FileKind, String> cell, String... first) {
    return Stream.concat(Stream.of(first), Stream.of(values()).map(cell)).toList();
  }
}
