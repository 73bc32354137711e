package io.sealgate.lab.trace;

/**
 * One row of a trace.
 *
 * @param file counted from 0
 * @param stream counted from 1; 0 if the trace names none
 */
public record Request(
    Operation operation, int file, long offsetBytes, long lengthBytes, int stream) {
  public long endBytes() {
    return offsetBytes + lengthBytes;
  }
}
