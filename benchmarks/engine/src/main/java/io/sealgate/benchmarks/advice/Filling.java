package io.sealgate.benchmarks.advice;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.sealgate.lab.rig.SeededContent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;

/** Makes the bytes that a load writes, in order. */
interface Filling {
  byte[] make(int length) throws IOException;

  static Filling text() {
    return SeededContent.text(1)::bytes;
  }

  static Filling noise() {
    return SeededContent.random(2)::bytes;
  }

  static Filling mixed(double randomShare, int runBytes) {
    return SeededContent.mixed(3, randomShare, runBytes)::bytes;
  }

  /** Far from random, and yet LZ4 finds nothing in it. */
  static Filling base64() {
    return length -> Base64.getEncoder().encode(noise().make(length));
  }

  static Filling hex() {
    return length -> HexFormat.of().formatHex(noise().make(length / 2 + 1)).getBytes(US_ASCII);
  }

  /** A real file of the running JDK, repeated if it is too short. */
  static Filling jdkFile(String name) {
    return length -> {
      byte[] bytes = new byte[length];
      for (int at = 0; at < length; ) {
        try (InputStream file =
            Files.newInputStream(Path.of(System.getProperty("java.home"), name))) {
          at += file.readNBytes(bytes, at, length - at);
        }
      }
      return bytes;
    };
  }
}
