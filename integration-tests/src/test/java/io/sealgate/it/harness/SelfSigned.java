package io.sealgate.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** A certificate for loopback and its key, in PEM files. */
public final class SelfSigned {
  private static final String STORE_PASSWORD = "for tests";

  private final Path folder;
  private final TrustManagerFactory trust;

  private SelfSigned(Path folder, TrustManagerFactory trust) {
    this.folder = folder;
    this.trust = trust;
  }

  public static SelfSigned create(Path folder) throws IOException, GeneralSecurityException {
    Path file = folder.resolve("tls.p12");
    Command.tool(
        Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
        "-genkeypair",
        "-alias",
        "tls",
        "-keyalg",
        "EC",
        "-groupname",
        "secp256r1",
        "-dname",
        "CN=localhost",
        "-ext",
        "san=dns:localhost,ip:127.0.0.1",
        "-startdate",
        "-1d",
        "-keystore",
        file.toString(),
        "-storepass",
        STORE_PASSWORD);
    char[] password = STORE_PASSWORD.toCharArray();
    KeyStore store = KeyStore.getInstance(file.toFile(), password);
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SelfSigned made = new SelfSigned(folder, trust);
    writePem(made.file(), "CERTIFICATE", store.getCertificate("tls").getEncoded());
    writePem(made.key(), "PRIVATE KEY", store.getKey("tls", password).getEncoded());
    return made;
  }

  public Path file() {
    return folder.resolve("tls.crt");
  }

  /** The flags that make {@code up} serve with it. */
  public String[] flags() {
    return new String[] {"--tls-cert", file().toString(), "--tls-key", key().toString()};
  }

  public TrustManager[] trustManagers() {
    return trust.getTrustManagers();
  }

  public SSLContext trustingContext() throws GeneralSecurityException {
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trustManagers(), null);
    return tls;
  }

  private Path key() {
    return folder.resolve("tls.key");
  }

  private static void writePem(Path file, String label, byte[] der) throws IOException {
    String base64 = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    Files.writeString(
        file, "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, base64, label));
  }
}
