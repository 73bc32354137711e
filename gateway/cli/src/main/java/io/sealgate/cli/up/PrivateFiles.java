package io.sealgate.cli.up;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Files that only their owner can read, and that a crash leaves whole or absent. */
final class PrivateFiles {
  private static final Set<PosixFilePermission> FILE = PosixFilePermissions.fromString("rw-------");
  private static final Set<PosixFilePermission> FOLDER =
      PosixFilePermissions.fromString("rwx------");

  private PrivateFiles() {}

  /** Makes the folder if it is missing, and gives it mode 0700 either way. */
  static void folder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(FOLDER));
      syncParent(folder);
    }
    Files.setPosixFilePermissions(folder, FOLDER);
  }

  /** Gives the file this content and mode 0600, durably and in one step. */
  static void replace(Path file, String content) throws IOException {
    Path draft = draftOf(file);
    Files.deleteIfExists(draft);
    Files.createFile(draft, PosixFilePermissions.asFileAttribute(FILE));
    Files.writeString(draft, content, WRITE, SYNC, NOFOLLOW_LINKS);
    publish(file);
  }

  /** Where a file or folder is prepared. Whatever a crash left there can be discarded. */
  static Path draftOf(Path path) {
    return path.resolveSibling(path.getFileName() + ".new");
  }

  /** Durably renames {@code path}'s draft, whose content must be durable already, to it. */
  static void publish(Path path) throws IOException {
    move(draftOf(path), path);
  }

  /** A durable rename. */
  static void move(Path source, Path target) throws IOException {
    Files.move(source, target, ATOMIC_MOVE);
    syncParent(target);
  }

  /** Leaves an empty private folder. Links inside are removed, not followed. */
  static void emptyFolder(Path folder) throws IOException {
    if (Files.exists(folder, NOFOLLOW_LINKS)) {
      try (Stream<Path> tree = Files.walk(folder)) {
        for (Path each : tree.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(each);
        }
      }
    }
    folder(folder);
  }

  private static void syncParent(Path path) throws IOException {
    try (FileChannel parent = FileChannel.open(Objects.requireNonNull(path.getParent()), READ)) {
      parent.force(true);
    }
  }
}
