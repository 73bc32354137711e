package io.sealgate.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.SortedSet;
import java.util.TreeSet;

/** Whole folders at a time. */
public final class Folders {
  private Folders() {}

  /** The regular files under {@code root}, which may be changing meanwhile. */
  public static SortedSet<Path> files(Path root) {
    SortedSet<Path> files = new TreeSet<>();
    try {
      Files.walkFileTree(
          root,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile()) {
                files.add(file);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              if (e instanceof NoSuchFileException) {
                return FileVisitResult.CONTINUE;
              }
              throw e;
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }

  /** Makes {@code target} a copy of {@code source}, whatever it held. */
  public static void replace(Path target, Path source) {
    delete(target);
    Command.tool("cp", "-a", "--", source.toString(), target.toString());
  }

  public static void delete(Path folder) {
    Command.tool("rm", "-rf", "--", folder.toString());
  }
}
