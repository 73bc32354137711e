package io.sealgate.backends;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The folders between a directory backend's root and its blobs.
 *
 * <p>Any gateway may remove an empty folder at any time, but a new blob's own folder is made by
 * this process, since its path holds the writer's id, or else by a copy that syncs it all. So
 * {@link #durable} is cleared before a folder is made, and consulted only once a blob is in the
 * folder and keeps it from being removed.
 */
final class Folders {
  private final Path root;
  private final Lock lock = new ReentrantLock();

  /** A folder whose whole path is synced. One is enough: a writer fills one folder at a time. */
  private volatile @Nullable Path durable;

  Folders(Path root) {
    this.root = root;
  }

  /**
   * Makes the missing folders above {@code blob}, but never the root.
   *
   * @throws NoSuchFileException if one was removed meanwhile
   */
  void makeFor(Path blob) throws IOException {
    for (Path folder : above(blob)) {
      BasicFileAttributes found = find(folder);
      if (found == null) {
        make(folder);
      } else if (!found.isDirectory()) {
        throw new IOException(folder + " is not a folder");
      }
    }
  }

  /** Makes the name of {@code blob} durable, and every name above it, whoever made those. */
  void syncPathOf(Path blob) throws IOException {
    Path folder = parent(blob);
    sync(folder);
    if (folder.equals(durable)) {
      return;
    }
    lock.lock();
    try {
      if (!folder.equals(durable)) {
        for (Path each : above(blob)) {
          sync(parent(each));
        }
        durable = folder;
      }
    } finally {
      lock.unlock();
    }
  }

  /** As {@link #syncPathOf}, for a copy of a blob that another process may have named. */
  void syncForeignPathOf(Path blob) throws IOException {
    sync(parent(blob));
    for (Path each : above(blob)) {
      sync(parent(each));
    }
  }

  /** What is at {@code file}; null if nothing is, or if the way there is not all real folders. */
  @Nullable BasicFileAttributes findWithoutLinks(Path file) throws IOException {
    BasicFileAttributes top = attributesOfRoot();
    if (top == null || !top.isDirectory()) {
      return null;
    }
    for (Path folder : above(file)) {
      BasicFileAttributes found = find(folder);
      if (found == null || !found.isDirectory()) {
        return null;
      }
    }
    return find(file);
  }

  /** Removes the empty folders above {@code blob}. The kernel refuses any that gained an entry. */
  void pruneAbove(Path blob) throws IOException {
    for (Path folder : above(blob).reversed()) {
      BasicFileAttributes found = findWithoutLinks(folder);
      try {
        if (found != null && found.isDirectory()) {
          Files.deleteIfExists(folder);
        }
      } catch (DirectoryNotEmptyException e) {
        return;
      }
    }
  }

  /** Makes the root and what is missing above it, durably. */
  void makeRoot() throws IOException {
    Path existing = root;
    while (!Files.exists(existing)) {
      existing = parent(existing);
    }
    Files.createDirectories(root);
    for (Path made = root; !made.equals(existing); made = parent(made)) {
      sync(parent(made));
    }
  }

  static void sync(Path folder) throws IOException {
    // With "/." the open fails, rather than waits, if a FIFO has taken the folder's place.
    try (FileChannel channel = FileChannel.open(folder.resolve("."), READ)) {
      channel.force(true);
    }
  }

  private void make(Path folder) throws IOException {
    lock.lock();
    try {
      durable = null;
      Files.createDirectory(folder);
    } catch (FileAlreadyExistsException e) {
      // Another writer was quicker; syncPathOf does not rely on it to sync the folder.
    } finally {
      lock.unlock();
    }
  }

  /** From just below the root down to the folder that holds {@code file}. */
  private List<Path> above(Path file) {
    List<Path> folders = new ArrayList<>();
    for (Path folder = parent(file); !folder.equals(root); folder = parent(folder)) {
      folders.addFirst(folder);
    }
    return folders;
  }

  /** The root is the operator's choice, and may be a link. */
  private @Nullable BasicFileAttributes attributesOfRoot() throws IOException {
    try {
      return Files.readAttributes(root, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /** What has this name, be it a link; null if nothing has. */
  static @Nullable BasicFileAttributes find(Path path) throws IOException {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private static Path parent(Path path) {
    return requireNonNull(path.getParent());
  }
}
