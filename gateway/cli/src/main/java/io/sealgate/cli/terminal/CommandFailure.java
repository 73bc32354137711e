package io.sealgate.cli.terminal;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Ends a command with exit status 1 and one sentence that names the cause. */
public final class CommandFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CommandFailure(String sentence) {
    super(sentence);
  }

  /** Reads as "{@code whatFailed}: the cause in plain words." */
  public CommandFailure(String whatFailed, Throwable cause) {
    super(whatFailed + ": " + describe(cause) + ".", cause);
  }

  public String sentence() {
    return Objects.requireNonNull(getMessage());
  }

  // The file exceptions carry only a path as their message.
  private static String describe(Throwable cause) {
    return switch (cause) {
      case AccessDeniedException e -> "permission to use " + e.getFile() + " is denied";
      case NoSuchFileException e -> e.getFile() + " does not exist";
      case FileAlreadyExistsException e -> "the file " + e.getFile() + " is in the way";
      default ->
          Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName())
              .replaceFirst("\\.$", "");
    };
  }
}
