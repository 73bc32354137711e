package io.sealgate.direct;

/** A file failed verification. What was read of it before that is true. */
public final class DamagedFileException extends DirectException {
  private static final long serialVersionUID = 1L;

  DamagedFileException(String key, String cause) {
    super("The file " + key + " failed verification: " + cause + ".");
  }
}
