package io.sealgate.simulation.clients;

import com.google.protobuf.ByteString;
import io.sealgate.simulation.model.Violation;
import java.io.OutputStream;

/** Checks each piece of an object as it is served, so also those of a read that then fails. */
final class Download extends OutputStream {
  private final String key;
  private final Runnable afterPiece;
  private ByteString rest;

  Download(String key, ByteString expected, Runnable afterPiece) {
    this.key = key;
    this.rest = expected;
    this.afterPiece = afterPiece;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (!rest.startsWith(ByteString.copyFrom(bytes, offset, length))) {
      throw new Violation(Violation.Kind.WRONG_BYTE, "object " + key + " was served wrongly");
    }
    rest = rest.substring(length);
    afterPiece.run();
  }

  void requireWhole() {
    if (!rest.isEmpty()) {
      throw new Violation(Violation.Kind.WRONG_BYTE, "object " + key + " was served short");
    }
  }
}
