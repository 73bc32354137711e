package io.sealgate.metadata.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.metadata.errors.StartupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;

/** The master key on disk: 32 random bytes as one line of base64. */
public final class MasterKeyFile {
  private static final int MAX_FILE_BYTES = 4096;
  private static final Pattern PADDING = Pattern.compile("^\\uFEFF|\\s");
  private static final Pattern BASE64_OF_32_BYTES = Pattern.compile("[A-Za-z0-9+/]{43}=?");

  private MasterKeyFile() {}

  /** Empty if there is no such file. */
  public static Optional<MasterKey> read(Path file) {
    byte[] content;
    try (InputStream in = Files.newInputStream(file)) {
      content = in.readNBytes(MAX_FILE_BYTES + 1);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new StartupException(
          "The master key file %s cannot be read: %s.".formatted(file, e), e);
    }
    String text = PADDING.matcher(new String(content, UTF_8)).replaceAll("");
    if (content.length > MAX_FILE_BYTES || !BASE64_OF_32_BYTES.matcher(text).matches()) {
      throw new StartupException(
          "The master key file %s does not hold 32 bytes in base64.".formatted(file));
    }
    return Optional.of(new LocalMasterKey(new Secret(Base64.getDecoder().decode(text))));
  }

  /** For a new deployment only. The key that it returns will survive a power cut. */
  public static MasterKey readOrCreate(Path file) {
    try {
      if (!Files.exists(file)) {
        PrivateFiles.create(
            file, Base64.getEncoder().encodeToString(Secret.randomKey().reveal()) + "\n");
      } else if (Files.isWritable(file)) {
        // An earlier start, or the operator, may have written it a moment ago.
        PrivateFiles.sync(file);
      }
    } catch (IOException e) {
      throw new StartupException(
          "The master key file %s cannot be written: %s.".formatted(file, e), e);
    }
    return read(file).orElseThrow();
  }
}
