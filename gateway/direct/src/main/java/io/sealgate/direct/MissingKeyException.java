package io.sealgate.direct;

/** A file names a version of the key that the user does not hold. */
final class MissingKeyException extends DirectException {
  private static final long serialVersionUID = 1L;

  MissingKeyException(String key, Throwable cause) {
    super(
        "The file "
            + key
            + " needs a key version that you do not hold. If the volume has just got a new key, try again.",
        cause);
  }
}
