package io.sealgate.lab.replay;

import io.sealgate.lab.trace.Request;
import java.io.IOException;

/** What a trace is played on. For one thread. */
interface Disk {
  /** Announces a read or write, which then comes in one or more pieces. */
  default void begin(Request request) {}

  void read(long offsetBytes, byte[] into, int length) throws IOException;

  void write(long offsetBytes, byte[] from, int length) throws IOException;

  void trim(Request request) throws IOException;

  void flush() throws IOException;
}
