package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.direct.DirectException;
import io.sealgate.settings.ByteSize;
import io.sealgate.sharing.pgp.Armor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** The files that commands read and write for their user. Those written have mode 0600. */
public final class UserFiles {
  /** Fills a file. */
  interface Filling {
    void into(Path file) throws IOException;
  }

  private UserFiles() {}

  public static byte[] read(Path file, int maxBytes) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(maxBytes + 1);
      if (content.length > maxBytes) {
        throw new CommandFailure(file + " is larger than " + ByteSize.format(maxBytes) + ".");
      }
      return content;
    } catch (IOException e) {
      throw new CommandFailure("cannot read " + file, e);
    }
  }

  /** The first line, without its end. */
  static String secretIn(Path file) {
    return Armor.text(read(file, 4096))
        .lines()
        .findFirst()
        .filter(line -> !line.isEmpty())
        .orElseThrow(() -> new CommandFailure(file + " is empty."));
  }

  /** For what could not be made again: it is durable on return, and takes no file's place. */
  static void create(Path out, String text) {
    checkAbsent(out);
    write(out, part -> Files.writeString(part, text), /* replacing= */ false);
  }

  static void checkAbsent(Path out) {
    if (Files.exists(out, LinkOption.NOFOLLOW_LINKS)) {
      throw new CommandFailure(out + " exists already, and is not replaced.");
    }
  }

  static void makeFolder(Path folder) {
    try {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      throw new CommandFailure("cannot make the folder " + folder, e);
    }
  }

  /** Replaces the file only with a whole one. */
  static void replace(Path out, Filling filling) {
    if (Files.exists(out) && !Files.isRegularFile(out)) {
      throw new CommandFailure(out + " is not a regular file.");
    }
    write(out, filling, /* replacing= */ true);
  }

  private static void write(Path out, Filling filling, boolean replacing) {
    if (!Files.isDirectory(out.toAbsolutePath().resolveSibling("."))) {
      throw new CommandFailure("cannot write " + out + ": there is no such folder.");
    }
    try {
      Path target = Files.exists(out) ? out.toRealPath() : out.toAbsolutePath();
      Path part = Files.createTempFile(target.resolveSibling("."), ".sealgate-", ".part");
      try {
        filling.into(part);
        force(part);
        if (replacing) {
          Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
        } else {
          Files.move(part, target);
        }
        force(target.resolveSibling("."));
      } finally {
        Files.deleteIfExists(part);
      }
    } catch (DirectException e) {
      throw new CommandFailure(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new CommandFailure("cannot write " + out, e);
    }
  }

  private static void force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }
}
