package io.sealgate.metadata.keys;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Writes files that hold secrets: mode 0600, whole or absent, and durable on return. */
public final class PrivateFiles {
  private PrivateFiles() {}

  public static void replace(Path file, String text) throws IOException {
    write(file, text, draft -> Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE));
  }

  /** Fails if the file exists: unlike a rename, a link never takes another file's place. */
  public static void create(Path file, String text) throws IOException {
    write(file, text, draft -> Files.createLink(file, draft));
  }

  /** Makes a file and its name durable. */
  public static void sync(Path file) throws IOException {
    force(file);
    force(folderOf(file));
  }

  private interface Publisher {
    void publish(Path draft) throws IOException;
  }

  private static void write(Path file, String text, Publisher publisher) throws IOException {
    Path draft =
        Files.createTempFile(
            folderOf(file),
            "." + file.getFileName(),
            ".tmp",
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      Files.writeString(draft, text);
      force(draft);
      publisher.publish(draft);
    } finally {
      Files.deleteIfExists(draft);
    }
    force(folderOf(file));
  }

  private static Path folderOf(Path file) {
    return requireNonNull(file.toAbsolutePath().getParent());
  }

  private static void force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }
}
