package io.sealgate.iscsi.pdu;

import java.io.IOException;

/** An initiator sent bytes that cannot be decoded. The message quotes none of them. */
public final class MalformedPduException extends IOException {
  private static final long serialVersionUID = 1L;

  MalformedPduException(String message) {
    super(message);
  }
}
