package io.sealgate.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.security.MessageDigest;

/** How a direct client shows that a batch of commits is its own. */
public final class CommitMac {
  public static final String HEADER = "Sealgate-Commit-Mac";

  private CommitMac() {}

  /** The batch names its writer and has a number, so no other batch has the same bytes. */
  public static String of(byte[] macKey, byte[] batch) {
    return Hashing.hmacSha256(macKey).hashBytes(batch).toString();
  }

  public static boolean matches(String mac, byte[] macKey, byte[] batch) {
    return MessageDigest.isEqual(mac.getBytes(UTF_8), of(macKey, batch).getBytes(UTF_8));
  }
}
