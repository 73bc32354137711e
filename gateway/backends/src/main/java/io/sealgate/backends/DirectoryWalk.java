package io.sealgate.backends;

import io.sealgate.engine.blob.BlobId;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Walks the folders of one blob prefix, with at most three open, while they may come and go. */
final class DirectoryWalk {
  private static final Pattern WRITER = Pattern.compile("[0-9a-f]{16}");
  private static final Pattern GROUP = Pattern.compile("[0-9a-f]{13}");

  private interface Visitor {
    void visit(String name) throws IOException;
  }

  private final Path root;
  private final String top;

  DirectoryWalk(Path root, long prefix) {
    this.root = root;
    this.top = BlobPaths.folderOf(prefix);
  }

  void forEachBlob(Consumer<BlobId> found) throws IOException {
    forEachFolder(top, WRITER, writer -> forEachFolder(writer, GROUP, group -> list(group, found)));
  }

  /** From the bottom up, so that a folder with nothing but empty ones goes too. */
  void removeEmptyFolders() throws IOException {
    forEachFolder(
        top,
        WRITER,
        writer -> {
          forEachFolder(writer, GROUP, this::removeIfEmpty);
          removeIfEmpty(writer);
        });
    removeIfEmpty(top);
  }

  private void removeIfEmpty(String folder) throws IOException {
    Path path = root.resolve(folder);
    BasicFileAttributes found = Folders.find(path);
    try {
      if (found != null && found.isDirectory()) {
        Files.deleteIfExists(path);
      }
    } catch (DirectoryNotEmptyException e) {
      // It is in use.
    }
  }

  private void list(String group, Consumer<BlobId> found) throws IOException {
    forEachName(
        group,
        name -> {
          Optional<BlobId> id = BlobPaths.parse(group + "/" + name);
          if (id.isPresent() && isRegularFile(root.resolve(id.get().path()))) {
            found.accept(id.get());
          }
        });
  }

  private static boolean isRegularFile(Path file) throws IOException {
    BasicFileAttributes found = Folders.find(file);
    return found != null && found.isRegularFile();
  }

  private void forEachFolder(String parent, Pattern names, Visitor visitor) throws IOException {
    forEachName(
        parent,
        name -> {
          if (names.matcher(name).matches()) {
            visitor.visit(parent + "/" + name);
          }
        });
  }

  /** Visits nothing unless a real folder is there. */
  private void forEachName(String folder, Visitor visitor) throws IOException {
    Path path = root.resolve(folder);
    BasicFileAttributes found = Folders.find(path);
    if (found == null || !found.isDirectory()) {
      return;
    }
    // With "/." the open fails, rather than waits, if a FIFO has taken the folder's place.
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path.resolve("."))) {
      for (Path entry : entries) {
        visitor.visit(String.valueOf(entry.getFileName()));
      }
    } catch (NoSuchFileException e) {
      // Pruned meanwhile. Only the open throws this: visitors expect names to vanish.
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
  }
}
