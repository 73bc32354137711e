package io.sealgate.cli.up;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A service's output. The service appends to the file itself, so it never waits for {@code up}. */
final class LogFile {
  static final long LIMIT_BYTES = 16 << 20;

  private static final int TAIL_BYTES = 64 << 10;
  private static final int SIGNALLED = 128;
  private static final int LAST_SIGNAL = 64;
  private static final String OUR_ERROR = "error: ";
  private static final Pattern FOREIGN_ERROR =
      Pattern.compile("(?:FATAL|PANIC|initdb: error): +(.*)|(Unrecognized .*|Invalid .*)");

  private final Path path;
  private long startOffsetBytes;

  LogFile(DataFolder folder, String service) {
    this.path = folder.logs().resolve(service + ".log");
  }

  Path path() {
    return path;
  }

  /** Starts a process whose output and errors go here. */
  Process start(ProcessBuilder process) throws IOException {
    rotateIfLarge();
    startOffsetBytes = path.toFile().length();
    return process
        .redirectErrorStream(true)
        .redirectOutput(Redirect.appendTo(path.toFile()))
        .start();
  }

  /** Keeps one older file. It is a copy, as the writer keeps its file open; a line may be lost. */
  void rotateIfLarge() throws IOException {
    if (path.toFile().length() > LIMIT_BYTES) {
      try {
        Files.copy(path, path.resolveSibling(path.getFileName() + ".1"), REPLACE_EXISTING);
      } finally {
        Files.write(path, new byte[0]);
        startOffsetBytes = 0;
      }
    }
  }

  /** One sentence on why the process last started here ended, in its own words if it left any. */
  String explainExit(String title, int status) {
    if (status > SIGNALLED && status <= SIGNALLED + LAST_SIGNAL) {
      return "%s was ended by signal %s.".formatted(title, status - SIGNALLED);
    }
    List<String> lines = tail();
    for (String line : lines.reversed()) {
      if (line.startsWith(OUR_ERROR)) {
        return line.substring(OUR_ERROR.length());
      }
    }
    String words =
        lines.reversed().stream()
            .map(FOREIGN_ERROR::matcher)
            .filter(Matcher::find)
            .map(found -> " (" + found.group(found.group(1) == null ? 2 : 1) + ")")
            .findFirst()
            .orElse("");
    return "%s ended with status %s%s; see %s.".formatted(title, status, words, path);
  }

  private List<String> tail() {
    try (InputStream log = Files.newInputStream(path)) {
      log.skipNBytes(Math.max(startOffsetBytes, Files.size(path) - TAIL_BYTES));
      return new String(log.readNBytes(TAIL_BYTES), UTF_8).lines().toList();
    } catch (IOException removedOrCut) {
      return List.of();
    }
  }
}
