package io.sealgate.sharing.pgp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** GnuPG itself, with a home of its own. */
public final class Gpg implements AutoCloseable {
  public static final String PASSPHRASE = "a passphrase, très longue";

  private final Path home;

  /** The folder is short, since the agent's socket is made in it. */
  public Gpg() throws IOException {
    home = Files.createTempDirectory("gpg");
    Files.writeString(home.resolve("gpg-agent.conf"), "s2k-count 65536\n");
  }

  /** Returns the fingerprint of a new key, which has {@link #PASSPHRASE}. */
  public String generate(String name, String primary, String subkey, String... options) {
    run(new byte[0], with(options, "--quick-generate-key", name, primary, "sign,cert", "1y"));
    String fingerprint =
        new String(run(new byte[0], "--with-colons", "--list-keys", "=" + name), UTF_8)
            .lines()
            .filter(line -> line.startsWith("fpr:"))
            .findFirst()
            .orElseThrow()
            .replaceAll("fpr|:", "");
    if (!subkey.isEmpty()) {
      run(new byte[0], with(options, "--quick-add-key", fingerprint, subkey, "encr", "1y"));
    }
    return fingerprint;
  }

  public void revoke(String fingerprint) throws IOException {
    String certificate = Files.readString(home.resolve("openpgp-revocs.d/" + fingerprint + ".rev"));
    run(certificate.replace(":-----BEGIN", "-----BEGIN").getBytes(UTF_8), "--import");
  }

  public byte[] export(String... words) {
    return run(new byte[0], words);
  }

  /** Fails unless gpg does not. */
  public byte[] run(byte[] input, String... words) {
    String[] start = {
      "gpg",
      "--homedir",
      home.toString(),
      "--batch",
      "--disable-dirmngr",
      "--trust-model",
      "always",
      "--pinentry-mode",
      "loopback",
      "--passphrase-file",
      home.resolve("passphrase").toString()
    };
    try {
      Files.writeString(home.resolve("passphrase"), PASSPHRASE);
      Process gpg =
          new ProcessBuilder(with(start, words))
              .redirectInput(Files.write(home.resolve("in"), input).toFile())
              .redirectOutput(home.resolve("out").toFile())
              .redirectError(home.resolve("err").toFile())
              .start();
      assertThat(gpg.waitFor(2, TimeUnit.MINUTES)).isTrue();
      assertThat(gpg.exitValue()).as(messages()).isZero();
      return Files.readAllBytes(home.resolve("out"));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** What the last run told its user. */
  public String messages() throws IOException {
    return new String(Files.readAllBytes(home.resolve("err")), UTF_8);
  }

  private static String[] with(String[] first, String... rest) {
    return Stream.concat(Stream.of(first), Stream.of(rest)).toArray(String[]::new);
  }

  @Override
  public void close() throws IOException {
    new ProcessBuilder("gpgconf", "--homedir", home.toString(), "--kill", "gpg-agent")
        .start()
        .onExit()
        .join();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }
}
