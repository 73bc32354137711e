package io.sealgate.cli.admin;

import static java.util.Objects.requireNonNull;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import io.sealgate.sharing.pgp.PgpCertificate;
import io.sealgate.sharing.pgp.PrivateKeyFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate public-key}. */
@Command(
    name = "public-key",
    description = "Manage the OpenPGP keys to which volumes' keys are wrapped.")
public final class PublicKeyCommand {
  private static final List<Column> KEY =
      List.of(
          Column.text("User", "user"),
          Column.text("Fingerprint", "fingerprint"),
          Column.time("Registered", "createdAt"),
          Column.time("Expires", "expiresAt"));

  @Spec CommandSpec spec;

  @Command(name = "set", description = "Register a key from gpg --export, in place of any other.")
  void set(
      @Mixin UserName user,
      @Parameters(index = "1", paramLabel = "FILE", description = "Armoured or binary.")
          Path file) {
    register(user, PgpCertificate.offered(UserFiles.read(file, 1 << 20)));
  }

  @Command(
      name = "make",
      description = "Make a key on this machine, or on a token, and register it.")
  void make(
      @Mixin UserName user,
      @Option(
              names = "--out",
              paramLabel = "FILE",
              description = "Where the private key goes, unless a token keeps it.")
          @Nullable Path out,
      @Mixin PrivateKeyOptions options) {
    if ((out == null) == (options.library == null)) {
      throw new ParameterException(
          requireNonNull(spec.subcommands().get("make")), "Give either --out or --pkcs11.");
    }
    AdminClient api = AdminClient.fromEnvironment();
    api.get(user.path());
    if (api.find(path(user)).isPresent()) {
      throw new CommandFailure(
          "the user " + user.name.text() + " has a key already; remove that first.");
    }
    if (out == null) {
      register(user, options.token().orElseThrow().generate(user.name.text()));
      return;
    }
    UserFiles.checkAbsent(out);
    PrivateKeyFile key =
        PrivateKeyFile.generate(user.name.text())
            .withPassphrase(options.newPassphrase().toCharArray());
    UserFiles.create(out, key.armoured());
    register(user, key.certificate());
  }

  @Command(name = "show", description = "Show a user's key.")
  void show(@Mixin UserName user) {
    print(AdminClient.fromEnvironment().get(path(user)));
  }

  @Command(
      name = "remove",
      description = "Remove a user's key. They keep what they have unwrapped.")
  void remove(@Mixin UserName user) {
    AdminClient api = AdminClient.fromEnvironment();
    JsonNode key = api.get(path(user));
    api.delete(path(user));
    Terminal.of(spec)
        .result(key, () -> List.of("Removed the key " + key.path("fingerprint").asString() + "."));
  }

  private void register(UserName user, PgpCertificate key) {
    print(
        AdminClient.fromEnvironment()
            .put(
                path(user),
                JsonNodeFactory.instance.objectNode().put("publicKey", key.armoured())));
  }

  private void print(JsonNode key) {
    Terminal.of(spec).result(key, () -> Column.details(KEY, key));
  }

  private static String path(UserName user) {
    return user.path() + "/public-key";
  }
}
