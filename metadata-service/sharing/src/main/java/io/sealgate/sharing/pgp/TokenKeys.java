package io.sealgate.sharing.pgp;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidParameterException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.ProviderException;
import java.security.Security;
import java.security.cert.Certificate;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.bcpg.HashAlgorithmTags;
import org.bouncycastle.bcpg.PublicKeyAlgorithmTags;
import org.bouncycastle.bcpg.PublicKeyPacket;
import org.bouncycastle.bcpg.RSAPublicBCPGKey;
import org.bouncycastle.bcpg.sig.KeyFlags;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPPrivateKey;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureGenerator;
import org.bouncycastle.openpgp.operator.PGPContentSignerBuilder;
import org.bouncycastle.openpgp.operator.PublicKeyDataDecryptorFactory;
import org.bouncycastle.openpgp.operator.jcajce.JcaPGPContentSignerBuilder;
import org.bouncycastle.openpgp.operator.jcajce.JcaPGPKeyConverter;
import org.bouncycastle.openpgp.operator.jcajce.JcaPGPPrivateKey;
import org.bouncycastle.openpgp.operator.jcajce.JcePublicKeyDataDecryptorFactoryBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * OpenPGP keys whose private half is an RSA key on a PKCS#11 token, through the JDK's SunPKCS11.
 */
public final class TokenKeys {
  private static final int RSA_BITS = 3072;

  private final Provider token;
  private final KeyStore keys;

  private TokenKeys(Provider token, KeyStore keys) {
    this.token = token;
    this.keys = keys;
  }

  public static TokenKeys logIn(Path library, int slotIndex, char[] pin) {
    String path = library.toAbsolutePath().toString();
    // SunPKCS11 would take these as syntax.
    if (!Files.isRegularFile(library) || !path.matches("[^\"$\\\\\\p{Cc}]+")) {
      throw new KeyException(
          "The PKCS#11 library "
              + library
              + " is missing, or has a quote, a dollar sign or a backslash in its path.");
    }
    try {
      Provider token = Security.getProvider("SunPKCS11").configure(configuration(path, slotIndex));
      KeyStore keys = KeyStore.getInstance("PKCS11", token);
      keys.load(null, pin);
      return new TokenKeys(token, keys);
    } catch (GeneralSecurityException
        | IOException
        | ProviderException
        | InvalidParameterException e) {
      throw failure(e);
    }
  }

  private static String configuration(String library, int slotIndex) {
    return """
    --name = sealgate-user
    library = "%s"
    slotListIndex = %s
    attributes(generate, CKO_PRIVATE_KEY, CKK_RSA) = {
      CKA_PRIVATE = true
      CKA_SENSITIVE = true
      CKA_EXTRACTABLE = false
      CKA_SIGN = true
      CKA_DECRYPT = true
    }
    """
        .formatted(library, slotIndex);
  }

  /** Has the token make a key that never leaves it. */
  public PgpCertificate generate(String userId) {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA", token);
      generator.initialize(RSA_BITS);
      KeyPair pair = generator.generateKeyPair();
      PGPPublicKey key =
          new JcaPGPKeyConverter()
              .getPGPPublicKey(
                  PublicKeyPacket.VERSION_4,
                  PublicKeyAlgorithmTags.RSA_GENERAL,
                  pair.getPublic(),
                  Date.from(Instant.now()));
      PGPSignatureGenerator binding = new PGPSignatureGenerator(new OnToken().signer(key), key);
      binding.init(
          PGPSignature.POSITIVE_CERTIFICATION, new JcaPGPPrivateKey(key, pair.getPrivate()));
      binding.setHashedSubpackets(
          PrivateKeyFile.usage(
              KeyFlags.CERTIFY_OTHER
                  | KeyFlags.SIGN_DATA
                  | KeyFlags.ENCRYPT_COMMS
                  | KeyFlags.ENCRYPT_STORAGE));
      PgpCertificate certificate =
          new PgpCertificate(
              new PGPPublicKeyRing(
                  List.of(
                      PGPPublicKey.addCertification(
                          key, userId, binding.generateCertification(userId, key)))));
      keys.setKeyEntry(
          "sealgate-" + certificate.fingerprint(),
          pair.getPrivate(),
          null,
          new Certificate[] {placeholder(pair)});
      return certificate;
    } catch (GeneralSecurityException
        | PGPException
        | OperatorCreationException
        | ProviderException e) {
      throw failure(e);
    }
  }

  /**
   * Finds the private halves by their moduli. It is the primary key that must be on the token,
   * since anyone can make a certificate with someone else's key as a subkey.
   */
  public PgpIdentity identity(PgpCertificate certificate) {
    OnToken holder = new OnToken();
    if (holder.privateKey(certificate.ring().getPublicKey()).isEmpty()) {
      throw new KeyException(
          "The token does not hold the primary key of " + certificate.fingerprint() + ".");
    }
    return new PgpIdentity(certificate, holder);
  }

  /** The JDK sees a private key on a token only if an X.509 certificate lies beside it. */
  private Certificate placeholder(KeyPair pair)
      throws GeneralSecurityException, OperatorCreationException {
    X500Name name = new X500Name("CN=Sealgate OpenPGP key");
    Date now = Date.from(Instant.now());
    return new JcaX509CertificateConverter()
        .getCertificate(
            new JcaX509v3CertificateBuilder(name, BigInteger.ONE, now, now, name, pair.getPublic())
                .build(
                    new JcaContentSignerBuilder("SHA256withRSA")
                        .setProvider(token)
                        .build(pair.getPrivate())));
  }

  private static KeyException failure(Exception e) {
    String cause = String.valueOf(Throwables.getRootCause(e).getMessage());
    return new KeyException(
        cause.contains("CKR_PIN_")
            ? "The token refuses the PIN."
            : "The token cannot be used: " + cause + ".",
        e);
  }

  private final class OnToken implements PgpIdentity.Holder {
    @Override
    public Optional<PGPPrivateKey> privateKey(PGPPublicKey key) {
      try {
        for (String label : Collections.list(keys.aliases())) {
          Certificate beside = keys.getCertificate(label);
          if (beside != null
              && beside.getPublicKey() instanceof RSAPublicKey held
              && key.getPublicKeyPacket().getKey() instanceof RSAPublicBCPGKey wanted
              && held.getModulus().equals(wanted.getModulus())
              && keys.getKey(label, null) instanceof PrivateKey secret) {
            return Optional.of(new JcaPGPPrivateKey(key, secret));
          }
        }
        return Optional.empty();
      } catch (GeneralSecurityException | ProviderException e) {
        throw failure(e);
      }
    }

    @Override
    public PublicKeyDataDecryptorFactory decryptor(PGPPrivateKey key) {
      return new JcePublicKeyDataDecryptorFactoryBuilder()
          .setProvider(token)
          .setContentProvider(new BouncyCastleProvider())
          .build(key);
    }

    @Override
    public PGPContentSignerBuilder signer(PGPPublicKey key) {
      return new JcaPGPContentSignerBuilder(key.getAlgorithm(), HashAlgorithmTags.SHA512)
          .setProvider(token)
          .setDigestProvider(new BouncyCastleProvider());
    }
  }
}
