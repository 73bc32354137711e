package io.sealgate.sharing.escrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.sharing.pgp.KeyException;
import io.sealgate.sharing.pgp.PgpCertificate;
import io.sealgate.sharing.pgp.PgpIdentity;
import io.sealgate.sharing.pgp.PrivateKeyFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bouncycastle.crypto.threshold.ShamirSecretSplitter;
import org.bouncycastle.crypto.threshold.ShamirSplitSecret;
import org.bouncycastle.crypto.threshold.ShamirSplitSecretShare;

/**
 * A new escrow key. Its private half exists only as the shares.
 *
 * @param shareFiles the text of each share's file
 */
public record Escrow(PgpCertificate certificate, List<String> shareFiles) {
  public static final int MAX_SHARES = 64;

  private static final ShamirSecretSplitter.Algorithm FIELD = ShamirSecretSplitter.Algorithm.AES;

  public static Escrow generate(int threshold, int shares) {
    checkCounts(threshold, shares);
    PrivateKeyFile key = PrivateKeyFile.generate("Sealgate escrow");
    PgpIdentity signer = key.unlock(new char[0]);
    byte[] secret = key.encoded();
    ShamirSplitSecretShare[] values =
        ShamirSecretSplitter.getInstance(FIELD, secret.length, new SecureRandom())
            .resplit(secret, threshold, shares)
            .getSecretShares();
    List<String> files = new ArrayList<>();
    for (int i = 0; i < shares; i++) {
      try {
        String value = Base64.getEncoder().encodeToString(values[i].getEncoded());
        files.add(
            new Share(Share.FORMAT, key.certificate().armoured(), i + 1, threshold, shares, value)
                .fileText(signer));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    // Nobody will try the shares until the day on which nothing else is left.
    combine(
        files.subList(shares - threshold, shares).stream()
            .map(file -> Share.read(file.getBytes(UTF_8)))
            .toList());
    return new Escrow(key.certificate(), files);
  }

  public static void checkCounts(int threshold, int shares) {
    if (threshold < 2 || threshold > shares || shares > MAX_SHARES) {
      throw new KeyException(
          "The threshold must be from 2 to the number of shares, and that at most "
              + MAX_SHARES
              + ".");
    }
  }

  /** Takes at least one share, all of one key. A share that is given twice counts once. */
  public static PgpIdentity combine(List<Share> given) {
    Share first = given.getFirst();
    Map<Integer, Share> distinct = new TreeMap<>();
    given.forEach(share -> distinct.put(share.number(), share));
    if (distinct.size() < first.threshold()) {
      throw new KeyException(
          "It takes %s different shares, and there are only %s."
              .formatted(first.threshold(), distinct.size()));
    }
    PrivateKeyFile key = PrivateKeyFile.parse(interpolate(distinct.values()));
    if (!key.certificate().fingerprint().equals(first.escrowFingerprint())) {
      throw new KeyException("The shares do not make the escrow key that they name.");
    }
    return key.unlock(new char[0]);
  }

  static byte[] interpolate(Collection<Share> shares) {
    ShamirSplitSecretShare[] points =
        shares.stream()
            .map(share ->
                new ShamirSplitSecretShare(
                    Base64.getDecoder().decode(share.value()), share.number()))
            .toArray(ShamirSplitSecretShare[]::new);
    try {
      return ShamirSplitSecret.getInstance(FIELD, points).getSecret();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return certificate.fingerprint();
  }
}
