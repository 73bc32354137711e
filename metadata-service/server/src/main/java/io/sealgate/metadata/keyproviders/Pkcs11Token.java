package io.sealgate.metadata.keyproviders;

import io.sealgate.metadata.keys.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.AuthProvider;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Provider;
import java.security.ProviderException;
import java.security.Security;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.NestedExceptionUtils;

/**
 * One slot of a PKCS#11 library, through the JDK's SunPKCS11.
 *
 * @param slot the line of SunPKCS11's configuration that selects it
 */
record Pkcs11Token(String provider, Path library, String slot, SecretFile pin) {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
  private static final Pattern SLOT_ID = Pattern.compile("\\d{1,10}|0x\\p{XDigit}{1,8}");
  private static final Pattern RETURN_VALUE = Pattern.compile("CKR_[A-Z_]+");
  private static final Pattern BAD_PIN = Pattern.compile("CKR_PIN_(INCORRECT|INVALID|LEN_RANGE)");
  private static final Pattern LASTING =
      Pattern.compile("CKR_(PIN|USER_PIN|MECHANISM|TEMPLATE|ATTRIBUTE|KEY|TOKEN_WRITE)_.*");

  /** A login belongs to the whole process, so one thread does all work and owns the maps below. */
  private static final ExecutorService WORKER =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("pkcs11").daemon().factory());

  private static final Map<String, AuthProvider> LOADED = new HashMap<>();

  /** Tokens lock after a few wrong PINs, so none is tried twice. */
  private static final Map<String, Set<Fingerprint>> WRONG_PINS = new HashMap<>();

  interface Work<T> {
    T run(Provider token, KeyStore keys) throws GeneralSecurityException;
  }

  static Pkcs11Token of(Section section) {
    Path library = section.path("library");
    // SunPKCS11 would take these as syntax.
    if (library.toString().matches(".*[\"$\\\\].*")) {
      throw section.refusal("library", "must not hold a quote, a dollar sign or a backslash");
    }
    if (section.has("slot") && section.has("slot-index")) {
      throw section.refusal("slot", "cannot be given together with slot-index");
    }
    String slot =
        section.has("slot")
            ? "slot = " + section.matching("slot", SLOT_ID)
            : "slotListIndex = " + section.optional("slot-index", NUMBER).orElse("0");
    return new Pkcs11Token(section.name(), library, slot, section.secretFile("pin-file"));
  }

  /** Logs in, does the work and logs out, so that each use proves the PIN as a restart would. */
  <T> T use(Work<T> work) {
    if (!Files.isRegularFile(library)) {
      throw KeyProviderException.refused(
          "The library %s of the master key provider %s is missing.".formatted(library, provider));
    }
    Secret secret = pin.onlyLine();
    Future<T> result = WORKER.submit(() -> loggedIn(secret, work));
    try {
      return result.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KeyProviderException known ? known : explain(e);
    } catch (TimeoutException e) {
      throw KeyProviderException.unavailable(
          provider, "no reply from the token in %d s".formatted(TIMEOUT.toSeconds()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw KeyProviderException.unavailable(provider, "the call was interrupted");
    } finally {
      result.cancel(false);
    }
  }

  private <T> T loggedIn(Secret secret, Work<T> work) throws GeneralSecurityException, IOException {
    String configuration = configuration();
    Set<Fingerprint> wrongPins = WRONG_PINS.computeIfAbsent(configuration, any -> new HashSet<>());
    if (wrongPins.contains(Fingerprint.of(secret))) {
      throw wrongPin();
    }
    AuthProvider token =
        LOADED.computeIfAbsent(
            configuration,
            text -> (AuthProvider) Security.getProvider("SunPKCS11").configure(text));
    try {
      KeyStore keys = KeyStore.getInstance("PKCS11", token);
      try {
        keys.load(null, secret.revealText().toCharArray());
        return work.run(token, keys);
      } finally {
        token.logout();
      }
    } catch (GeneralSecurityException | IOException | ProviderException e) {
      if (BAD_PIN.matcher(returnValue(e)).matches()) {
        wrongPins.add(Fingerprint.of(secret));
        throw wrongPin();
      }
      // Its sessions may have gone with the token.
      LOADED.remove(configuration);
      throw e;
    }
  }

  private String configuration() {
    return """
    --name = sealgate
    library = "%s"
    %s
    attributes(generate, CKO_SECRET_KEY, CKK_AES) = {
      CKA_PRIVATE = true
      CKA_SENSITIVE = true
      CKA_EXTRACTABLE = false
      CKA_ENCRYPT = true
      CKA_DECRYPT = true
    }
    """
        .formatted(library, slot);
  }

  private KeyProviderException wrongPin() {
    return pin.refusal("holds a PIN that the token has refused");
  }

  private KeyProviderException explain(Exception failure) {
    String code = returnValue(failure);
    if (LASTING.matcher(code).matches()) {
      return KeyProviderException.refused(
          "The token of the master key provider %s answered %s.".formatted(provider, code));
    }
    // The PIN goes only to C_Login, whose failures are bare return values.
    return KeyProviderException.unavailable(
        provider,
        code.isEmpty()
            ? String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure).getMessage())
            : "the token answered " + code);
  }

  /** SunPKCS11's own exception is not exported, so its message is all that there is. */
  private static String returnValue(Exception failure) {
    Matcher code =
        RETURN_VALUE.matcher(
            String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure).getMessage()));
    return code.find() ? code.group() : "";
  }
}
