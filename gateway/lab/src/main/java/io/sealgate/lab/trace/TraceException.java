package io.sealgate.lab.trace;

import static java.util.Objects.requireNonNull;

import java.util.Locale;

/** A trace is malformed or past a limit. The message names the cause, and may quote the trace. */
public final class TraceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public TraceException(String cause) {
    super(cause);
  }

  static TraceException pastLimit(String what, long limit, String unit) {
    return new TraceException(String.format(Locale.ROOT, "%s more than %,d %s", what, limit, unit));
  }

  TraceException inLine(long line) {
    return new TraceException("line " + line + ": " + requireNonNull(getMessage()));
  }
}
