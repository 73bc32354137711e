package io.sealgate.sharing.pgp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys that GnuPG made, and GnuPG's view of what is made here. */
class GnuPgTest {
  private static final byte[] CONTENT = "some content".getBytes(UTF_8);

  private static Gpg gpg;
  private static String ada;

  @BeforeAll
  static void start() throws IOException {
    gpg = new Gpg();
    ada = gpg.generate("ada", "ed25519", "cv25519");
  }

  @AfterAll
  static void stop() throws IOException {
    gpg.close();
  }

  @ParameterizedTest
  @CsvSource({"ed25519, cv25519", "rsa3072, rsa3072"})
  void eachSideReadsWhatTheOtherWrote(String primary, String subkey) throws IOException {
    String fingerprint = gpg.generate("both-" + primary, primary, subkey);
    PgpCertificate certificate = PgpCertificate.offered(gpg.export("--export", fingerprint));
    PrivateKeyFile file = PrivateKeyFile.parse(gpg.export("--export-secret-keys", fingerprint));
    PgpIdentity identity = file.unlock(Gpg.PASSPHRASE.toCharArray());
    String wrapped = certificate.encrypt(CONTENT);

    assertThat(certificate.fingerprint()).isEqualTo(fingerprint);
    assertThat(certificate.expiresAt()).isPresent();
    assertThat(gpg.run(wrapped.getBytes(UTF_8), "--decrypt")).isEqualTo(CONTENT);
    assertThat(identity.decrypt(wrapped)).isEqualTo(CONTENT);
    assertThat(gpg.run(identity.signMessage(CONTENT).getBytes(UTF_8), "--decrypt"))
        .isEqualTo(CONTENT);
    assertThat(gpg.messages()).contains("Good signature");
    byte[] signature = gpg.run(CONTENT, "--local-user", fingerprint, "--detach-sign");
    assertThat(certificate.hasSigned(CONTENT, signature)).isTrue();
    assertThat(certificate.hasSigned("other content".getBytes(UTF_8), signature)).isFalse();
    assertThatThrownBy(() -> file.unlock("a guess".toCharArray()))
        .hasMessageContaining("passphrase");
  }

  @Test
  void gpgTakesOverAKeyThatWasMadeHere() {
    PrivateKeyFile made =
        PrivateKeyFile.generate("made").withPassphrase(Gpg.PASSPHRASE.toCharArray());

    gpg.run(made.armoured().getBytes(UTF_8), "--import");

    assertThat(made.hasPassphrase()).isTrue();
    assertThat(gpg.run(made.certificate().encrypt(CONTENT).getBytes(UTF_8), "--decrypt"))
        .isEqualTo(CONTENT);
  }

  @Test
  void aGoodKeyIsAcceptedHoweverItWasSaved() {
    String text = new String(gpg.export("--armor", "--export", ada), UTF_8);

    assertThat(
            Stream.of(
                gpg.export("--export", ada),
                text.getBytes(UTF_8),
                text.replace("\n", "\r\n").getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(UTF_8),
                ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE),
                ("Voilà my key:\n\n" + text.indent(4) + "\n-- \nAda").getBytes(UTF_8),
                text.strip().getBytes(UTF_8)))
        .allSatisfy(file -> assertThat(PgpCertificate.offered(file).fingerprint()).isEqualTo(ada));
  }

  @ParameterizedTest
  @CsvSource({
    "rsa2048, cv25519, too weak",
    "ed25519, rsa2048, encryption key that is too weak",
    "nistp256, cv25519, not supported",
    "ed25519, '', no encryption key"
  })
  void aWeakKeyIsRefused(String primary, String subkey, String reason) {
    assertRefused(gpg.export("--export", gpg.generate(primary + subkey, primary, subkey)), reason);
  }

  @Test
  void anExpiredKeyIsRefusedButItsSignaturesStillCount() {
    String[] longAgo = {"--faked-system-time", "20200101T000000!"};
    String old = gpg.generate("old", "ed25519", "cv25519", longAgo);
    byte[] signature =
        gpg.run(CONTENT, longAgo[0], longAgo[1], "--local-user", old, "--detach-sign");
    byte[] file = gpg.export("--armor", "--export", old);

    assertRefused(file, "has expired");
    assertThat(PgpCertificate.stored(new String(file, UTF_8)).hasSigned(CONTENT, signature))
        .isTrue();
  }

  @Test
  void aRevokedKeyIsRefused() throws IOException {
    String revoked = gpg.generate("revoked", "ed25519", "cv25519");
    gpg.revoke(revoked);

    assertRefused(gpg.export("--export", revoked), "has been revoked");
  }

  @Test
  void whatIsNotOnePublicKeyIsRefused() {
    byte[] binary = gpg.export("--export", ada);

    assertRefused(new byte[0], "not an OpenPGP public key");
    assertRefused("ssh-ed25519 AAAA".getBytes(UTF_8), "not an OpenPGP public key");
    assertRefused(Arrays.copyOf(binary, binary.length - 9), "malformed");
    assertRefused(Arrays.copyOf(gpg.export("--armor", "--export", ada), 300), "malformed");
    assertRefused(gpg.export("--export-secret-keys", ada), "private key");
    assertRefused(
        gpg.export("--export", ada, gpg.generate("second", "ed25519", "cv25519")), "more than one");
    assertRefused(new byte[PgpCertificate.MAX_FILE_BYTES + 1], "larger than");
  }

  @Test
  void noChangedByteRedirectsWhatIsWrapped() {
    byte[] binary = gpg.export("--export", ada);
    PgpIdentity identity =
        PrivateKeyFile.parse(gpg.export("--export-secret-keys", ada))
            .unlock(Gpg.PASSPHRASE.toCharArray());
    int refused = 0;
    for (int at = 0; at < binary.length; at++) {
      byte[] changed = binary.clone();
      changed[at] ^= 4;
      PgpCertificate accepted;
      try {
        accepted = PgpCertificate.offered(changed);
      } catch (KeyException e) {
        refused++;
        continue;
      }
      assertThat(identity.decrypt(accepted.encrypt(CONTENT))).isEqualTo(CONTENT);
    }

    assertThat(refused).isGreaterThan(binary.length / 2);
  }

  @Test
  void anotherKeysSubkeysCountForNothing() {
    String eve = gpg.generate("eve", "ed25519", "cv25519");
    gpg.run(new byte[0], "--quick-add-key", eve, "ed25519", "sign");
    List<PGPPublicKey> keys = new ArrayList<>();
    PgpCertificate.offered(gpg.export("--export", ada)).ring().forEach(keys::add);
    PgpCertificate hers = PgpCertificate.offered(gpg.export("--export", eve));
    hers.ring().forEach(keys::add);
    keys.remove(hers.ring().getPublicKey());
    byte[] signature = gpg.run(CONTENT, "--local-user", eve, "--detach-sign");

    PgpCertificate grafted =
        PgpCertificate.stored(new PgpCertificate(new PGPPublicKeyRing(keys)).armoured());

    assertThat(grafted.fingerprint()).isEqualTo(ada);
    assertThat(grafted.ring()).hasSize(4);
    assertThat(hers.hasSigned(CONTENT, signature)).isTrue();
    assertThat(grafted.hasSigned(CONTENT, signature)).isFalse();
    keys.remove(1);
    assertRefused(
        new PgpCertificate(new PGPPublicKeyRing(keys)).armoured().getBytes(UTF_8),
        "no encryption key");
  }

  private static void assertRefused(byte[] file, String reason) {
    assertThatThrownBy(() -> PgpCertificate.offered(file))
        .isInstanceOf(KeyException.class)
        .hasMessageContaining(reason);
  }
}
