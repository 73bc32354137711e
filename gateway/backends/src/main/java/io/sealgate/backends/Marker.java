package io.sealgate.backends;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;

/** The content of the marker, which is the same on every backend. */
final class Marker {
  private static final int MAX_BYTES = 256;

  private Marker() {}

  static byte[] encode(String deploymentId) {
    return (deploymentId + "\n").getBytes(UTF_8);
  }

  static String read(InputStream content) throws IOException {
    return new String(content.readNBytes(MAX_BYTES), UTF_8).strip();
  }
}
