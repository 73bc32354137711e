package io.sealgate.metadata.keyproviders;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.keys.Secret;
import java.text.Normalizer;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** How a passphrase becomes a master key. It prints as a PHC string without the hash. */
record Argon2Recipe(int memoryKib, int passes, int lanes, ByteString salt) {
  private static final int SALT_BYTES = 16;
  private static final int KEY_BYTES = 32;
  private static final int MAX_MEMORY_KIB = 128 << 10;
  private static final Pattern PHC =
      Pattern.compile(
          "\\$argon2id\\$v=19\\$m=(\\d{3,6}),t=([1-9]),p=([1-8])\\$([A-Za-z0-9+/]{22})");

  /** One at a time, since each takes a good part of the service's heap. */
  private static final Object DERIVING = new Object();

  /** The second recommended option of RFC 9106, section 4. */
  static Argon2Recipe withNewSalt() {
    return new Argon2Recipe(64 << 10, 3, 4, ByteString.copyFrom(Randomness.bytes(SALT_BYTES)));
  }

  static Optional<Argon2Recipe> parse(String text) {
    Matcher phc = PHC.matcher(text);
    if (!phc.matches() || Integer.parseInt(phc.group(1)) > MAX_MEMORY_KIB) {
      return Optional.empty();
    }
    return Optional.of(
        new Argon2Recipe(
            Integer.parseInt(phc.group(1)),
            Integer.parseInt(phc.group(2)),
            Integer.parseInt(phc.group(3)),
            ByteString.copyFrom(Base64.getDecoder().decode(phc.group(4)))));
  }

  Secret derive(Secret passphrase) {
    // Keyboards differ in how they spell an accented letter.
    String text = Normalizer.normalize(passphrase.revealText(), Normalizer.Form.NFC);
    byte[] key = new byte[KEY_BYTES];
    synchronized (DERIVING) {
      Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
      argon2.init(
          new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
              .withVersion(Argon2Parameters.ARGON2_VERSION_13)
              .withMemoryAsKB(memoryKib)
              .withIterations(passes)
              .withParallelism(lanes)
              .withSalt(salt.toByteArray())
              .build());
      argon2.generateBytes(text.getBytes(UTF_8), key);
    }
    return Secret.of(key);
  }

  @Override
  public String toString() {
    return "$argon2id$v=19$m=%s,t=%s,p=%s$%s"
        .formatted(
            memoryKib,
            passes,
            lanes,
            Base64.getEncoder().withoutPadding().encodeToString(salt.toByteArray()));
  }
}
