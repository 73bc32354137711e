package io.sealgate.metadata.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.keys.Secret;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** An Argon2id hash (RFC 9106) with its salt and costs, stored in the PHC string format. */
final class PasswordHash {
  // OWASP's choice for a server that hashes several at once.
  private static final int MEMORY_KIB = 19 * 1024;
  private static final int PASSES = 2;
  private static final int LANES = 1;
  private static final int SALT_BYTES = 16;
  private static final int HASH_BYTES = 32;

  private static final Pattern STORED =
      Pattern.compile(
          "\\$argon2id\\$v=19\\$m=(\\d{1,5}),t=(\\d{1,2}),p=(\\d{1,2})\\$([A-Za-z0-9+/]+)\\$([A-Za-z0-9+/]+)");

  private PasswordHash() {}

  static String of(Secret password) {
    byte[] salt = Randomness.bytes(SALT_BYTES);
    return format(salt, argon2id(password, salt, MEMORY_KIB, PASSES, LANES, HASH_BYTES));
  }

  /** No password matches it, and finding that out takes as long as for any other. */
  static String ofNothing() {
    return format(Randomness.bytes(SALT_BYTES), Randomness.bytes(HASH_BYTES));
  }

  static boolean matches(String stored, Secret password) {
    Matcher parts = STORED.matcher(stored);
    if (!parts.matches()) {
      throw new IllegalStateException("a stored password hash is damaged");
    }
    byte[] hash = Base64.getDecoder().decode(parts.group(5));
    return MessageDigest.isEqual(
        hash,
        argon2id(
            password,
            Base64.getDecoder().decode(parts.group(4)),
            Integer.parseInt(parts.group(1)),
            Integer.parseInt(parts.group(2)),
            Integer.parseInt(parts.group(3)),
            hash.length));
  }

  private static String format(byte[] salt, byte[] hash) {
    Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
    return "$argon2id$v=19$m="
        + MEMORY_KIB
        + ",t="
        + PASSES
        + ",p="
        + LANES
        + "$"
        + base64.encodeToString(salt)
        + "$"
        + base64.encodeToString(hash);
  }

  private static byte[] argon2id(
      Secret password, byte[] salt, int memoryKib, int passes, int lanes, int lengthBytes) {
    Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
    argon2.init(
        new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
            .withVersion(Argon2Parameters.ARGON2_VERSION_13)
            .withMemoryAsKB(memoryKib)
            .withIterations(passes)
            .withParallelism(lanes)
            .withSalt(salt)
            .build());
    // The same letters come as different code points from different keyboards.
    String text = Normalizer.normalize(password.revealText(), Normalizer.Form.NFKC);
    byte[] hash = new byte[lengthBytes];
    argon2.generateBytes(text.getBytes(UTF_8), hash);
    return hash;
  }
}
