package io.sealgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.cli.terminal.CommandFailure;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the files that hold a bucket's policy or rules, however an editor saved them. */
final class SettingFiles {
  /** As much as the admin API takes in a body. */
  private static final int MOST_BYTES = 64 << 10;

  private static final JsonMapper STRICT =
      JsonMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private SettingFiles() {}

  /** A byte that does not decode is refused: in a prefix, a stand-in would name other objects. */
  static String text(Path file) {
    byte[] content = UserFiles.read(file, MOST_BYTES);
    int mark = content.length < 2 ? 0 : Short.toUnsignedInt(ByteBuffer.wrap(content).getShort());
    Charset charset = mark == 0xfeff || mark == 0xfffe ? StandardCharsets.UTF_16 : UTF_8;
    try {
      return charset
          .newDecoder()
          .decode(ByteBuffer.wrap(content))
          .toString()
          .replaceFirst("^\\x{feff}", "")
          .replace("\r\n", "\n");
    } catch (CharacterCodingException e) {
      throw new CommandFailure(file + " is not text in UTF-8.");
    }
  }

  static JsonNode rules(Path file) {
    JsonNode rules;
    try {
      rules = STRICT.readTree(text(file));
    } catch (JacksonException e) {
      throw new CommandFailure(
          "%s is not valid JSON%s."
              .formatted(
                  file, e.getLocation() == null ? "" : ", at line " + e.getLocation().getLineNr()));
    }
    if (!rules.isArray()) {
      throw new CommandFailure(file + " must hold a JSON array of rules, such as --help shows.");
    }
    return rules;
  }
}
