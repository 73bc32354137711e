package io.sealgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.cli.terminal.CommandFailure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import picocli.CommandLine.Option;

/**
 * Takes passwords from the terminal or from standard input, never from an argument that others
 * could see.
 */
final class PasswordInput {
  private static final int LONGEST_LINE_BYTES = 4096;
  private static final String ASK =
      """
      exec </dev/tty 2>/dev/tty || exit
      IFS= read -rsp "$1: " typed
      echo >&2
      printf %s "$typed"
      """;

  @Option(
      names = "--password-stdin",
      description = "Read passwords from standard input, one to a line, instead of asking.")
  boolean fromInput;

  String read(String prompt) {
    return fromInput ? line(System.in) : ask(prompt, "pipe it in with --password-stdin");
  }

  /** Java's console is gone once standard output is captured, as that of a login usually is. */
  static String ask(String prompt, String otherwise) {
    try {
      Process shell =
          new ProcessBuilder("bash", "-c", ASK, "ask", prompt)
              .redirectError(Redirect.DISCARD)
              .start();
      byte[] typed = shell.getInputStream().readAllBytes();
      if (typed.length == 0) {
        throw new CommandFailure("no terminal gave a password; " + otherwise + ".");
      }
      return line(new ByteArrayInputStream(typed));
    } catch (IOException e) {
      throw new CommandFailure("cannot ask for a password", e);
    }
  }

  /** At a terminal it is asked for twice. */
  String readNew() {
    String password = read("New password");
    if (!fromInput && !password.equals(read("The same again"))) {
      throw new CommandFailure("the two passwords differ.");
    }
    return password;
  }

  /** Leaves out a byte order mark and the line's end. Spaces count. */
  static String line(InputStream input) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      for (int b = input.read(); b >= 0 && b != '\n'; b = input.read()) {
        if (bytes.size() == LONGEST_LINE_BYTES) {
          throw new CommandFailure("the line on standard input is too long to be a password.");
        }
        bytes.write(b);
      }
      String line =
          UTF_8
              .newDecoder()
              .decode(ByteBuffer.wrap(bytes.toByteArray()))
              .toString()
              .replaceAll("^\\x{FEFF}|\\r$", "");
      if (line.isEmpty()) {
        throw new CommandFailure("standard input lacks a line with a password.");
      }
      return line;
    } catch (CharacterCodingException e) {
      throw new CommandFailure("the password on standard input is not UTF-8.");
    } catch (IOException e) {
      throw new CommandFailure("cannot read standard input", e);
    }
  }
}
