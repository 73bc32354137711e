package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a trace is to be saved. Checked at once, and left as it is until the trace is whole. */
record TraceFile(Path path) {
  private static final String STILL_THERE = "'trace stop' fetches it again";

  TraceFile {
    Path folder = path.toAbsolutePath().resolveSibling(".");
    if (Files.isDirectory(path)) {
      throw new CommandFailure("--out names the folder " + path + ", not a file.");
    }
    if (!Files.isWritable(Files.exists(path) ? path : folder)) {
      throw new CommandFailure(
          "cannot write %s: %s."
              .formatted(
                  path,
                  Files.isDirectory(folder) ? "permission is denied" : "there is no such folder"));
    }
  }

  void save(String csv, long rows) {
    if (csv.lines().count() <= rows || !csv.endsWith("\n")) {
      throw new CommandFailure("the trace came cut short; " + STILL_THERE + ".");
    }
    try {
      Files.writeString(path, csv);
    } catch (IOException e) {
      throw new CommandFailure("cannot save the trace in " + path + " (" + STILL_THERE + ")", e);
    }
  }
}
