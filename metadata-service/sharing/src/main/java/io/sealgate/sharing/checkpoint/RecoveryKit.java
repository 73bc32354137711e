package io.sealgate.sharing.checkpoint;

import io.sealgate.sharing.pgp.Armor;
import io.sealgate.sharing.pgp.KeyException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What tells a deployment's checkpoints from forgeries. It is no secret, but it must be kept where
 * nobody can change it.
 */
public record RecoveryKit(String deploymentId, String signerFingerprint) {
  public static final int MAX_BYTES = 64 << 10;

  private static final Pattern DEPLOYMENT =
      Pattern.compile(
          "(?im)^\\h*Deployment:\\h*(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})\\h*$");
  private static final Pattern SIGNER =
      Pattern.compile("(?im)^\\h*Signer:((?:\\h*\\p{XDigit}){64})\\h*$");

  /** Reads the two lines that count, so that one typed from paper does as well. */
  public static RecoveryKit read(byte[] file) {
    String text = Armor.text(file);
    return new RecoveryKit(
        only(DEPLOYMENT, text, "Deployment").toLowerCase(Locale.ROOT),
        only(SIGNER, text, "Signer").toUpperCase(Locale.ROOT));
  }

  private static String only(Pattern line, String text, String label) {
    List<String> values =
        line.matcher(text)
            .results()
            .map(found -> found.group(1).replaceAll("\\h", ""))
            .distinct()
            .toList();
    if (values.size() != 1) {
      throw new KeyException(
          "This is not a recovery kit: it needs one whole line '%s: ...'.".formatted(label));
    }
    return values.getFirst();
  }

  /** The file, with the backends' URLs as a reminder. */
  public String text(List<String> backendUrls) {
    return """
    Sealgate recovery kit

    Deployment: %s
    Signer: %s

    With one backend, and the master key or the escrow shares, this rebuilds the
    deployment after the loss of its database:

      sealgate recover --kit THIS-FILE --backend URL --data NEWDIR --master-key FILE

    It holds no secret. Keep it away from the backends, where nobody can change it.

    The backends, when it was saved:
    %s
    """
        .formatted(
            deploymentId,
            signerFingerprint.replaceAll("(.{4})(?!$)", "$1 "),
            backendUrls.stream().map(url -> "  " + url).collect(Collectors.joining("\n")));
  }
}
