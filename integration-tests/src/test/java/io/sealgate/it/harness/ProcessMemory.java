package io.sealgate.it.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** All the writable memory of a process that the test started: heap, native and stacks alike. */
public record ProcessMemory(long pid) {
  private static final Pattern WRITABLE = Pattern.compile("([0-9a-f]+)-([0-9a-f]+) rw.*");
  private static final int PIECE_BYTES = 1 << 20;

  public boolean contains(byte[] wanted) {
    Path folder = Path.of("/proc", Long.toString(pid));
    try (RandomAccessFile memory = new RandomAccessFile(folder.resolve("mem").toFile(), "r")) {
      for (String line : Files.readAllLines(folder.resolve("maps"), ISO_8859_1)) {
        Matcher range = WRITABLE.matcher(line);
        if (range.matches()
            && contains(memory, address(range.group(1)), address(range.group(2)), wanted)) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean contains(RandomAccessFile memory, long start, long end, byte[] wanted) {
    String text = new String(wanted, ISO_8859_1);
    byte[] piece = new byte[PIECE_BYTES + wanted.length];
    for (long at = start; at < end; at += PIECE_BYTES) {
      int length = (int) Math.min(piece.length, end - at);
      try {
        memory.seek(at);
        memory.readFully(piece, 0, length);
      } catch (IOException unmappedMeanwhile) {
        continue;
      }
      if (new String(piece, 0, length, ISO_8859_1).contains(text)) {
        return true;
      }
    }
    return false;
  }

  private static long address(String hex) {
    return Long.parseUnsignedLong(hex, 16);
  }
}
