package io.sealgate.metadata.certificates;

import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.keys.Randomness;
import io.sealgate.metadata.keys.Secret;
import io.sealgate.metadata.keys.ServiceKeys;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.springframework.stereotype.Component;

/** The deployment's own certificate authority, which signs for gateways and nothing else. */
@Component
public final class Authority {
  private static final X500Principal NAME = new X500Principal("CN=Sealgate gateway authority");
  private static final Duration CLOCK_ERROR = Duration.ofHours(1);
  private static final Instant NO_EXPIRY = Instant.parse("9999-12-31T23:59:59Z");
  private static final String KEY_RULE =
      "The public key must be a P-256 key, as X.509 SubjectPublicKeyInfo in base64.";

  private final PrivateKey privateKey;
  private final X509Certificate certificate;

  Authority(ServiceKeys stored) throws GeneralSecurityException {
    List<String> halves =
        stored.load("gateway authority", Authority::generate).revealText().lines().toList();
    privateKey =
        KeyFactory.getInstance("EC")
            .generatePrivate(
                new PKCS8EncodedKeySpec(Base64.getDecoder().decode(halves.getFirst())));
    certificate =
        (X509Certificate)
            CertificateFactory.getInstance("X.509")
                .generateCertificate(
                    new ByteArrayInputStream(Base64.getDecoder().decode(halves.getLast())));
  }

  public X509Certificate certificate() {
    return certificate;
  }

  public static boolean hasIssued(X509Certificate peer) {
    return peer.getIssuerX500Principal().equals(NAME);
  }

  X509Certificate issue(String gateway, String publicKey, Instant expiresAt) {
    try {
      return sign(
          draft(new X500Principal("CN=" + gateway), parse(publicKey), expiresAt)
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
              .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
              .addExtension(
                  Extension.extendedKeyUsage,
                  false,
                  new ExtendedKeyUsage(KeyPurposeId.id_kp_clientAuth)),
          privateKey);
    } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
      throw new IllegalStateException("this JDK cannot sign with P-256", e);
    }
  }

  private static PublicKey parse(String base64) {
    try {
      PublicKey key =
          KeyFactory.getInstance("EC")
              .generatePublic(new X509EncodedKeySpec(Base64.getDecoder().decode(base64)));
      RequestException.check(
          ((ECPublicKey) key).getParams().getOrder().bitLength() == 256, KEY_RULE);
      return key;
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new RequestException(Reason.INVALID, KEY_RULE);
    }
  }

  /** Two lines of base64: the private key, and the certificate. */
  private static Secret generate() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      KeyPair pair = generator.generateKeyPair();
      X509Certificate own =
          sign(
              draft(NAME, pair.getPublic(), NO_EXPIRY)
                  .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                  .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)),
              pair.getPrivate());
      Base64.Encoder base64 = Base64.getEncoder();
      return Secret.ofText(
          base64.encodeToString(pair.getPrivate().getEncoded())
              + "\n"
              + base64.encodeToString(own.getEncoded()));
    } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
      throw new IllegalStateException("this JDK cannot sign with P-256", e);
    }
  }

  private static X509v3CertificateBuilder draft(
      X500Principal subject, PublicKey key, Instant expiresAt) {
    return new JcaX509v3CertificateBuilder(
        NAME,
        new BigInteger(1, Randomness.bytes(16)).setBit(127),
        Date.from(Instant.now().minus(CLOCK_ERROR)),
        Date.from(expiresAt),
        subject,
        key);
  }

  private static X509Certificate sign(X509v3CertificateBuilder draft, PrivateKey key)
      throws GeneralSecurityException, OperatorCreationException {
    return new JcaX509CertificateConverter()
        .getCertificate(draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key)));
  }
}
