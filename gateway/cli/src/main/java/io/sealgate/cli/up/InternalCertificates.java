package io.sealgate.cli.up;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/**
 * The certificates for mutual TLS between gateway and metadata service. The authority's key is not
 * kept: it signs these two and no other. No stored data depends on them, so deleting the folder
 * while stopped renews them.
 */
final class InternalCertificates {
  private static final X500Name AUTHORITY = new X500Name("CN=Sealgate internal authority");
  private static final Duration LIFETIME = Duration.ofDays(20 * 365);
  private static final Duration CLOCK_ERROR = Duration.ofDays(2);

  private final SecureRandom random = new SecureRandom();
  private final KeyPair authorityKeys = newKeys();

  private InternalCertificates() throws GeneralSecurityException {}

  /** Makes them unless they exist. The folder gets its name only once it is whole and durable. */
  static void ensure(DataFolder folder) throws IOException {
    if (Files.exists(folder.tls())) {
      return;
    }
    Path draft = PrivateFiles.draftOf(folder.tls());
    PrivateFiles.emptyFolder(draft);
    try {
      new InternalCertificates().writeAll(draft);
    } catch (GeneralSecurityException | OperatorCreationException e) {
      throw new IllegalStateException("this JDK cannot sign with P-256", e);
    }
    PrivateFiles.publish(folder.tls());
  }

  private void writeAll(Path folder)
      throws IOException, GeneralSecurityException, OperatorCreationException {
    String authority =
        sign(
            certificate(AUTHORITY, authorityKeys)
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)));
    writeIdentity(folder, MetadataService.NAME, KeyPurposeId.id_kp_serverAuth, authority);
    writeIdentity(folder, Gateway.NAME, KeyPurposeId.id_kp_clientAuth, authority);
  }

  private void writeIdentity(Path parent, String service, KeyPurposeId purpose, String authority)
      throws IOException, GeneralSecurityException, OperatorCreationException {
    KeyPair keys = newKeys();
    GeneralName[] loopback = {
      new GeneralName(GeneralName.dNSName, "localhost"),
      new GeneralName(GeneralName.iPAddress, Ports.LOOPBACK)
    };
    X509v3CertificateBuilder certificate =
        certificate(new X500Name("CN=" + service), keys)
            .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
            .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
            .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(purpose))
            .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(loopback));
    Path folder = parent.resolve(service);
    PrivateFiles.folder(folder);
    PrivateFiles.replace(folder.resolve("ca.crt"), authority);
    PrivateFiles.replace(folder.resolve("tls.crt"), sign(certificate));
    PrivateFiles.replace(
        folder.resolve("tls.key"), pem("PRIVATE KEY", keys.getPrivate().getEncoded()));
  }

  private X509v3CertificateBuilder certificate(X500Name subject, KeyPair keys)
      throws IOException, GeneralSecurityException {
    Instant now = Instant.now();
    JcaX509ExtensionUtils identifiers = new JcaX509ExtensionUtils();
    return new JcaX509v3CertificateBuilder(
            AUTHORITY,
            new BigInteger(127, random).add(BigInteger.ONE),
            Date.from(now.minus(CLOCK_ERROR)),
            Date.from(now.plus(LIFETIME)),
            subject,
            keys.getPublic())
        .addExtension(
            Extension.subjectKeyIdentifier,
            false,
            identifiers.createSubjectKeyIdentifier(keys.getPublic()))
        .addExtension(
            Extension.authorityKeyIdentifier,
            false,
            identifiers.createAuthorityKeyIdentifier(authorityKeys.getPublic()));
  }

  private String sign(X509v3CertificateBuilder certificate)
      throws IOException, OperatorCreationException {
    JcaContentSignerBuilder signer = new JcaContentSignerBuilder("SHA256withECDSA");
    return pem(
        "CERTIFICATE", certificate.build(signer.build(authorityKeys.getPrivate())).getEncoded());
  }

  private static KeyPair newKeys() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(new ECGenParameterSpec("secp256r1"));
    return generator.generateKeyPair();
  }

  private static String pem(String type, byte[] content) throws IOException {
    StringWriter text = new StringWriter();
    try (PemWriter writer = new PemWriter(text)) {
      writer.writeObject(new PemObject(type, content));
    }
    return text.toString();
  }
}
