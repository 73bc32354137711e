package io.sealgate.benchmarks.writers;

import java.io.IOException;
import java.io.OutputStream;

/** Somewhere to keep numbered files. */
interface Shelf extends AutoCloseable {
  /** Durable on return. */
  void put(int number, byte[] content) throws IOException;

  void get(int number, int lengthBytes, OutputStream sink) throws IOException;

  void delete(int number, int lengthBytes) throws IOException;

  @Override
  void close();
}
