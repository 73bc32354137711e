package io.sealgate.it.harness;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded content of the two kinds that {@code entropy} and {@code compress} treat differently. */
public enum Content {
  TEXT {
    @Override
    public byte[] bytes(int length, long seed) {
      SplittableRandom random = new SplittableRandom(seed);
      StringBuilder text = new StringBuilder(length);
      while (text.length() < length) {
        text.append(WORDS.get(random.nextInt(WORDS.size()))).append(random.nextInt(10)).append(' ');
      }
      return Arrays.copyOf(text.toString().getBytes(US_ASCII), length);
    }
  },
  RANDOM {
    @Override
    public byte[] bytes(int length, long seed) {
      byte[] bytes = new byte[length];
      new SplittableRandom(seed).nextBytes(bytes);
      return bytes;
    }
  };

  public static final int KIB = 1 << 10;
  public static final int MIB = 1 << 20;

  /** The default for object volumes. */
  public static final int BLOCK = 64 * KIB;

  private static final List<String> WORDS =
      List.of("ledger", "harbour", "invoice", "lantern", "quarter", "meadow", "signal", "copper");

  public abstract byte[] bytes(int length, long seed);
}
