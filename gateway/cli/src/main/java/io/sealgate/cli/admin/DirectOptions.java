package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import io.sealgate.direct.DirectClient;
import io.sealgate.direct.DirectException;
import io.sealgate.direct.Pins;
import io.sealgate.direct.Service;
import io.sealgate.sharing.escrow.Escrow;
import io.sealgate.sharing.pgp.PgpIdentity;
import io.sealgate.sharing.pgp.TokenKeys;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a command needs to act as a direct client. */
final class DirectOptions {
  /** Work that a direct client does. */
  interface Work<C, T> {
    T with(C client) throws IOException;
  }

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "Your private key, from gpg --export-secret-keys. By default SEALGATE_KEY.")
  @Nullable Path keyFile;

  @Mixin PrivateKeyOptions privateKey = new PrivateKeyOptions();

  @Option(
      names = "--share",
      paramLabel = "FILE",
      description = "Act as the escrow key. Repeat it for each share.")
  List<Path> shares = new ArrayList<>();

  @Option(
      names = "--backend",
      paramLabel = "URL",
      description = "The deployment's backend. By default SEALGATE_BACKEND.")
  @Nullable String backend;

  @Option(
      names = "--trust",
      paramLabel = "FINGERPRINT",
      description = "A grantee's or the escrow's key, checked with its owner. May be repeated.")
  Set<String> recipients = new HashSet<>();

  @Option(
      names = "--trust-signer",
      paramLabel = "FINGERPRINT",
      description =
          "The key that may sign the key object, and so decide who gets the volume's keys.")
  Set<String> signers = new HashSet<>();

  <T> T run(Terminal terminal, Work<DirectClient, T> work) {
    return withService(service -> run(service, identity(service), terminal, work));
  }

  /** Checks the key, so that a command can do so before it changes anything. */
  <T> T runAsRegisteredUser(Terminal terminal, Work<DirectClient, T> work) {
    return withService(service -> {
      PgpIdentity identity = identity(service);
      if (!service.ownPublicKey().fingerprint().equals(identity.certificate().fingerprint())) {
        throw new CommandFailure(
            "that is not the key that you have registered; see public-key show.");
      }
      return run(service, identity, terminal, work);
    });
  }

  private <T> T run(
      Service service, PgpIdentity identity, Terminal terminal, Work<DirectClient, T> work)
      throws IOException {
    try (DirectClient client =
        new DirectClient(
            service,
            identity,
            pins(new Pins.Vouched(recipients, signers), terminal),
            this::backendUrl,
            System.getenv())) {
      return work.with(client);
    }
  }

  static <T> T withService(Work<Service, T> work) {
    Endpoint endpoint = Endpoint.from(System.getenv());
    try (Service service =
        new Service(URI.create(endpoint.url()), endpoint.token(), endpoint.trust())) {
      return work.with(service);
    } catch (DirectException e) {
      throw new CommandFailure(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new CommandFailure("the direct client failed", e);
    }
  }

  static Pins pins(Pins.Vouched vouched, Terminal terminal) {
    Path file =
        variable("SEALGATE_PINS")
            .map(Path::of)
            .orElseGet(() ->
                variable("XDG_CONFIG_HOME")
                    .map(Path::of)
                    .orElse(Path.of(System.getProperty("user.home"), ".config"))
                    .resolve("sealgate/pins.json"));
    return new Pins(file, vouched, terminal::notice);
  }

  String backendUrl() {
    return Optional.ofNullable(backend)
        .or(() -> variable("SEALGATE_BACKEND"))
        .orElseThrow(() ->
            new CommandFailure(
                "a direct client reads the backend itself: give its URL with --backend."));
  }

  private PgpIdentity identity(Service service) throws IOException {
    if (!shares.isEmpty()) {
      return Escrow.combine(ShareFiles.read(shares, Optional.empty()));
    }
    Optional<TokenKeys> token = privateKey.token();
    if (token.isPresent()) {
      return token.get().identity(service.ownPublicKey());
    }
    return privateKey.unlock(
        Optional.ofNullable(keyFile)
            .or(() -> variable("SEALGATE_KEY").map(Path::of))
            .orElseThrow(() ->
                new CommandFailure(
                    "this runs with your own key: give it with --key or --pkcs11.")));
  }

  private static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }
}
