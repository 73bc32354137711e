package io.sealgate.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real Vault in development mode, on loopback, with TLS and the Transit engine. */
public final class Vault implements AutoCloseable {
  private static final String ROOT_TOKEN = "only-for-tests";
  private static final Pattern UNSEAL_KEY = Pattern.compile("Unseal Key: (\\S+)");

  private final Path folder;
  private final String url;
  private final Map<String, String> environment;
  private final Daemon server;

  public Vault(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    String address = "127.0.0.1:" + freePairOfPorts();
    url = "https://" + address;
    environment =
        Map.of(
            "PATH", System.getenv("PATH"),
            "HOME", folder.toString(),
            "VAULT_ADDR", url,
            "VAULT_TOKEN", ROOT_TOKEN,
            "VAULT_CACERT", caFile().toString());
    server =
        new Daemon(
            Map.of("PATH", System.getenv("PATH"), "HOME", folder.toString()),
            List.of(
                "vault",
                "server",
                "-dev-tls",
                "-dev-tls-cert-dir=" + folder,
                "-dev-no-store-token",
                "-dev-root-token-id=" + ROOT_TOKEN,
                "-dev-listen-address=" + address),
            folder.resolve("log"));
    Wait.until("Vault starts", () -> !server.noteFamily() || UNSEAL_KEY.matcher(log()).find());
    assertThat(server.noteFamily()).as("Vault runs: %s", log()).isTrue();
    run("secrets", "enable", "transit");
  }

  public String url() {
    return url;
  }

  public Path caFile() {
    return folder.resolve("vault-ca.pem");
  }

  public String rootToken() {
    return ROOT_TOKEN;
  }

  /** Makes a Transit key, and returns a token with the policy that the manual gives for it. */
  public String newKey(String name) throws IOException {
    Path policy =
        Files.writeString(
            folder.resolve("policy.hcl"),
            """
            path "transit/hmac/%1$s"        { capabilities = ["update"] }
            path "transit/encrypt/%1$s"     { capabilities = ["update"] }
            path "transit/decrypt/%1$s"     { capabilities = ["update"] }
            path "transit/keys/%1$s/rotate" { capabilities = ["update"] }
            """
                .formatted(name));
    run("write", "-f", "transit/keys/" + name);
    run("policy", "write", name, policy.toString());
    return run("token", "create", "-field=token", "-policy=" + name).out().strip();
  }

  public void seal() {
    run("operator", "seal");
  }

  public void unseal() {
    run("operator", "unseal", UNSEAL_KEY.matcher(log()).results().findAny().orElseThrow().group(1));
    Wait.untilAsserted(() -> run("list", "transit/keys"));
  }

  /** Sends STOP, CONT or the like. */
  public void signal(String signal) {
    Signals.send(signal, List.of(server.handle()));
  }

  /** Runs Vault's own command line as root. */
  public Command run(String... words) {
    return Command.run(environment, Stream.concat(Stream.of("vault"), Stream.of(words)).toList())
        .succeeded();
  }

  @Override
  public void close() {
    server.kill();
  }

  private String log() {
    return Command.text(folder.resolve("log"));
  }

  /** Vault takes the port after its own too. */
  private static int freePairOfPorts() {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    return Wait.forResult(() -> {
      try (ServerSocket first = new ServerSocket(0, 1, loopback);
          ServerSocket next = new ServerSocket(first.getLocalPort() + 1, 1, loopback)) {
        return next.getLocalPort() - 1;
      }
    });
  }
}
