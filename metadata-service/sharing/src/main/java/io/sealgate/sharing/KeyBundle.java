package io.sealgate.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.sealgate.contract.EpochUse;
import io.sealgate.sharing.pgp.KeyException;
import io.sealgate.sharing.pgp.PgpCertificate;
import io.sealgate.sharing.pgp.PgpIdentity;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What is wrapped to a principal: a line that names the volume, and a line for each key. Without
 * the first, an owner could be led to open one volume's keys and wrap them to another's principals.
 */
public final class KeyBundle {
  private static final Pattern LINE =
      Pattern.compile("([0-9a-f]{32}(?::[0-9a-f]{32})?) ([0-9a-f]{64})");
  private static final HexFormat HEX = HexFormat.of();

  private final Map<String, byte[]> keys = new LinkedHashMap<>();

  public static KeyBundle unwrap(String wrapped, PgpIdentity holder, KeyObject.Subject volume) {
    List<String> lines = new String(holder.decrypt(wrapped), UTF_8).lines().toList();
    if (lines.isEmpty() || !lines.getFirst().equals(heading(volume))) {
      throw new KeyException("The wrapped keys are another volume's.");
    }
    KeyBundle bundle = new KeyBundle();
    for (String text : lines.subList(1, lines.size())) {
      Matcher line = LINE.matcher(text);
      if (!line.matches()) {
        throw new KeyException("The wrapped keys are damaged.");
      }
      bundle.put(line.group(1), HEX.parseHex(line.group(2)));
    }
    return bundle;
  }

  /** Tells keys apart without revealing them. */
  public static String fingerprintOf(byte[] key) {
    return Hashing.hmacSha256(key).hashString("sealgate fingerprint v1", UTF_8).toString();
  }

  /** The name is a key version, or for one epoch's key a version, a colon and the salt. */
  public KeyBundle put(String name, byte[] key) {
    keys.put(name, key.clone());
    return this;
  }

  /** Adds the key from which that epoch's keys derive, and no other's: HKDF's first step. */
  public KeyBundle putEpoch(EpochUse epoch, byte[] volumeKey) {
    byte[] salt = epoch.getSalt().toByteArray();
    return put(
        HEX.formatHex(epoch.getKeyVersion().toByteArray()) + ":" + HEX.formatHex(salt),
        Hashing.hmacSha256(salt).hashBytes(volumeKey).asBytes());
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(keys.keySet());
  }

  public byte[] get(String name) {
    byte[] key = keys.get(name);
    if (key == null) {
      throw new KeyException("You hold no key of the version " + name + ".");
    }
    return key.clone();
  }

  public String text() {
    StringBuilder text = new StringBuilder();
    keys.forEach(
        (name, key) -> text.append(name).append(' ').append(HEX.formatHex(key)).append('\n'));
    return text.toString();
  }

  public String wrapTo(PgpCertificate principal, KeyObject.Subject volume) {
    return principal.encrypt((heading(volume) + "\n" + text()).getBytes(UTF_8));
  }

  private static String heading(KeyObject.Subject volume) {
    return String.join(
        " ",
        "#",
        volume.deployment(),
        Long.toString(volume.id()),
        volume.endToEnd() ? "end-to-end" : "service",
        volume.writerAuthentication(),
        volume.name());
  }
}
