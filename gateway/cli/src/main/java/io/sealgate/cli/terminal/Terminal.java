package io.sealgate.cli.terminal;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import tools.jackson.databind.JsonNode;

/**
 * The only way that commands print. Object keys and other text chosen by strangers pass through
 * here, so nothing that could steer a terminal leaves unescaped.
 */
public final class Terminal {
  public static final String JSON_OPTION = "--json";

  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean json;

  Terminal(PrintWriter out, PrintWriter err, boolean json) {
    this.out = out;
    this.err = err;
    this.json = json;
  }

  public static Terminal of(CommandSpec command) {
    return new Terminal(
        command.commandLine().getOut(),
        command.commandLine().getErr(),
        Boolean.TRUE.equals(command.root().findOption(JSON_OPTION).getValue()));
  }

  /** Prints a command's one result: {@code value} with {@code --json}, and otherwise the lines. */
  public void result(JsonNode value, Supplier<List<String>> lines) {
    // Within a line of JSON such characters occur only in strings, where the escape is JSON's own.
    List<String> chosen = json ? value.toPrettyString().lines().toList() : lines.get();
    chosen.forEach(line -> out.println(printable(line)));
    if (out.checkError()) {
      throw new CommandFailure("cannot write to standard output.");
    }
  }

  /** Prints progress on standard error. */
  public void notice(String sentence) {
    err.println(printable(sentence));
  }

  public void error(String sentence) {
    notice("error: " + sentence);
  }

  /** Escapes control characters, line separators and marks that reorder text, as JSON would. */
  static String printable(String text) {
    StringBuilder result = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (steersTerminal(c)) {
        result.append("\\u%04x".formatted((int) c));
      } else {
        result.append(c);
      }
    }
    return result.toString();
  }

  private static boolean steersTerminal(char c) {
    return Character.isISOControl(c)
        || c == 0x061c
        || c == 0x200e
        || c == 0x200f
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
