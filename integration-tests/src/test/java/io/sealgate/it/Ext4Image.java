package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;

import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Content;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes file systems in files, with no help from the kernel. */
final class Ext4Image {
  static final long SIZE_BYTES = 32 * MIB;
  static final String FILE_NAME = "telltale-file";
  static final byte[] TEXT = Content.TEXT.bytes(3 * MIB + 1, 1);
  static final byte[] RANDOM = Content.RANDOM.bytes(3 * MIB + 1, 2);

  private Ext4Image() {}

  /** Holds {@link #TEXT}, {@link #RANDOM} and many small files, and is mostly holes. */
  static Path create(Path folder) throws IOException {
    Path files = Files.createDirectories(folder.resolve("files"));
    Files.write(files.resolve(FILE_NAME + ".txt"), TEXT);
    Files.write(files.resolve(FILE_NAME + ".bin"), RANDOM);
    for (int i = 0; i < 100; i++) {
      Content kind = i % 2 == 0 ? Content.TEXT : Content.RANDOM;
      Files.write(files.resolve("small-" + i), kind.bytes(101 * i, 100 + i));
    }
    Path image = folder.resolve("ext4.raw");
    Command.tool(
        "mke2fs",
        "-q",
        "-t",
        "ext4",
        "-d",
        files.toString(),
        image.toString(),
        SIZE_BYTES / KIB + "k");
    return image;
  }
}
