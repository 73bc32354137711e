package io.sealgate.benchmarks.integrity;

import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;

/** One way to keep files on a backend in memory: a scheme, or a baseline. For one thread. */
interface Keeper extends AutoCloseable {
  /** Makes an empty one. */
  record Kind(String label, Function<BlockSize, Keeper> create) {
    static Kind of(Scheme scheme) {
      return new Kind("`" + scheme.label() + "`", size -> new EngineKeeper(scheme, size));
    }
  }

  void write(byte[] file) throws IOException;

  /** Reads every file, in the order in which they were written. */
  void readAll(OutputStream sink) throws IOException;

  @Override
  void close() throws IOException;
}
