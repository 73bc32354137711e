package io.sealgate.metadata.keyproviders;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.sealgate.advisor.Choice;
import io.sealgate.metadata.keys.Secret;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The master key is one version of a Transit key, and never leaves Vault or OpenBao. */
record VaultProvider(String name, VaultClient vault, String mount, String key)
    implements KeyProvider {
  static final String TYPE = "vault";
  static final Pattern PATH = Pattern.compile("\\w[\\w.-]*(/\\w[\\w.-]*)*");

  private static final Pattern KEY_NAME = Pattern.compile("\\w[\\w.-]*");
  private static final Pattern VERSIONED = Pattern.compile("vault:v(\\d{1,9}):(\\S+)");
  private static final int LATEST = 0;

  private record Version(int number, Fingerprint fingerprint) {}

  static VaultProvider of(Section section) {
    section.allowOnly("url", "mount", "key", "token-file", "ca-file", "namespace");
    return new VaultProvider(
        section.name(),
        VaultClient.of(section),
        section.optional("mount", PATH).orElse("transit"),
        section.matching("key", KEY_NAME));
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public SealedKey seal(Secret catalogKey, Choice choice) {
    // This comes first because it fails for a mistyped name, where encrypt would make a key.
    Version version = identify(LATEST);
    if (!choice.allows(version.fingerprint())) {
      vault.post(mount + "/keys/" + key + "/rotate", Map.of());
      Version before = version;
      version = identify(LATEST);
      if (version.equals(before)) {
        throw KeyProviderException.unavailable(name, "it does not show the new version yet");
      }
    }
    JsonNode reply =
        call(
            "encrypt",
            Map.of("plaintext", base64(catalogKey.reveal()), "key_version", version.number()));
    return new SealedKey(
        version.fingerprint(),
        "version " + version.number(),
        ByteString.copyFromUtf8(versioned(reply, "ciphertext").group()));
  }

  @Override
  public Secret open(SealedKey sealed) {
    Matcher ciphertext = VERSIONED.matcher(sealed.ciphertext().toStringUtf8());
    if (!ciphertext.matches()) {
      throw KeyProviderException.damagedRecord();
    }
    JsonNode reply;
    try {
      reply = call("decrypt", Map.of("ciphertext", ciphertext.group()));
    } catch (KeyProviderException e) {
      // Only now, since Transit gives no HMAC below min_encryption_version, where it still
      // decrypts.
      if (!e.isRetryable() && isAnotherKey(Integer.parseInt(ciphertext.group(1)), sealed)) {
        throw KeyProviderException.wrongKey(key + " at the provider " + name, sealed);
      }
      throw e;
    }
    try {
      return Secret.of(Base64.getDecoder().decode(reply.required("plaintext").asString()));
    } catch (JacksonException | IllegalArgumentException e) {
      throw notTransit();
    }
  }

  /** False also if the server will not say. */
  private boolean isAnotherKey(int number, SealedKey sealed) {
    try {
      Version latest = identify(LATEST);
      Version version = latest.number() > number ? identify(number) : latest;
      return !version.fingerprint().equals(sealed.fingerprint());
    } catch (KeyProviderException e) {
      return false;
    }
  }

  /** Each version of a Transit key has an HMAC key of its own. */
  private Version identify(int number) {
    String input = base64("sealgate fingerprint v1".getBytes(UTF_8));
    Matcher hmac = versioned(call("hmac", Map.of("input", input, "key_version", number)), "hmac");
    return new Version(
        Integer.parseInt(hmac.group(1)), Fingerprint.of(Secret.ofText(hmac.group(2))));
  }

  private JsonNode call(String operation, Map<String, ?> body) {
    return vault.post(mount + "/" + operation + "/" + key, body);
  }

  private Matcher versioned(JsonNode reply, String field) {
    Matcher value = VERSIONED.matcher(reply.path(field).asString(""));
    if (!value.matches()) {
      throw notTransit();
    }
    return value;
  }

  private KeyProviderException notTransit() {
    return KeyProviderException.refused(
        "The master key provider %s does not answer as a Transit engine does.".formatted(name));
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
