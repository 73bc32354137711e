package io.sealgate.engine;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.sealgate.engine.seal.VolumeKey;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Random;
import java.util.UUID;

/** Seeded contents. {@link Random} is specified bit for bit, so these never change. */
public final class Samples {
  public static final VolumeKey KEY = new VolumeKey(new UUID(1, 2), counting(32));

  private static final String[] WORDS =
      "a gateway seals every block and then proves that it is the latest one".split(" ", -1);

  private Samples() {}

  public static byte[] counting(int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) i;
    }
    return bytes;
  }

  public static byte[] noise(int length, long seed) {
    byte[] bytes = new byte[length];
    new Random(seed).nextBytes(bytes);
    return bytes;
  }

  public static byte[] text(int length, long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      text.append(WORDS[random.nextInt(WORDS.length)]).append(' ');
    }
    return text.substring(0, length).getBytes(US_ASCII);
  }

  /** Stretches of noise, text and zeros that ignore block boundaries. */
  public static byte[] mixed(int length, long seed) {
    Random random = new Random(seed);
    byte[] bytes = new byte[length];
    int at = 0;
    while (at < length) {
      int stretch =
          Math.min(length - at, 1 + random.nextInt(random.nextBoolean() ? 9000 : 150_000));
      byte[] piece =
          switch (random.nextInt(3)) {
            case 0 -> noise(stretch, random.nextLong());
            case 1 -> text(stretch, random.nextLong());
            default -> new byte[stretch];
          };
      System.arraycopy(piece, 0, bytes, at, stretch);
      at += stretch;
    }
    return bytes;
  }

  public static String sha256(byte[] bytes) throws NoSuchAlgorithmException {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
  }
}
