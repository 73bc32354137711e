package io.sealgate.metadata.keyproviders;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;

/** Reads the small files that an operator writes, however an editor saved them. */
final class TextFiles {
  private static final int MAX_BYTES = 64 << 10;

  private TextFiles() {}

  /**
   * Every line, without the space around it.
   *
   * @param title names the file at the start of a sentence
   */
  static List<String> lines(Path file, String title) {
    try {
      // Opening a pipe would wait for ever, and it could not be read a second time.
      if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
        throw KeyProviderException.refused(title + " is not a regular file.");
      }
      byte[] content;
      try (InputStream in = Files.newInputStream(file)) {
        content = in.readNBytes(MAX_BYTES + 1);
      }
      if (content.length > MAX_BYTES) {
        throw KeyProviderException.refused(title + " is larger than 64 KiB.");
      }
      return decode(content).lines().map(line -> line.replace("\uFEFF", "").strip()).toList();
    } catch (NoSuchFileException e) {
      throw KeyProviderException.refused(title + " is missing.");
    } catch (CharacterCodingException e) {
      throw KeyProviderException.refused(title + " is not text in UTF-8.");
    } catch (IOException e) {
      throw KeyProviderException.refused("%s cannot be read: %s.".formatted(title, cause(e)));
    }
  }

  /** Leaves out the path, in case a secret was written where its file should have been named. */
  static String cause(IOException failure) {
    return switch (failure) {
      case AccessDeniedException e -> "permission is denied";
      case NoSuchFileException e -> "its folder does not exist";
      case FileSystemException e -> Objects.requireNonNullElse(e.getReason(), "it is in the way");
      default -> String.valueOf(failure.getMessage());
    };
  }

  private static String decode(byte[] content) throws CharacterCodingException {
    // Windows PowerShell writes UTF-16, with a byte order mark.
    boolean wide = content.length >= 2 && content[0] == (byte) 0xff && content[1] == (byte) 0xfe;
    return (wide ? StandardCharsets.UTF_16 : UTF_8)
        .newDecoder()
        .decode(ByteBuffer.wrap(content))
        .toString();
  }
}
