package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.sharing.pgp.PgpIdentity;
import io.sealgate.sharing.pgp.PrivateKeyFile;
import io.sealgate.sharing.pgp.TokenKeys;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the user's private key is, and what unlocks it. */
final class PrivateKeyOptions {
  private static final int MAX_KEY_BYTES = 1 << 20;

  @Option(
      names = "--pkcs11",
      paramLabel = "LIBRARY",
      description = "Use an RSA key on a token, through this library.")
  @Nullable Path library;

  @Option(
      names = "--slot-index",
      paramLabel = "N",
      description = "The token's place in the library's list; 0 by default.")
  int slotIndex;

  @Option(
      names = "--passphrase-file",
      paramLabel = "FILE",
      description = "Holds the key's passphrase, or the token's PIN. By default it is asked for.")
  @Nullable Path passphraseFile;

  Optional<TokenKeys> token() {
    return Optional.ofNullable(library)
        .map(path -> TokenKeys.logIn(path, slotIndex, secret("PIN").toCharArray()));
  }

  PgpIdentity unlock(Path file) {
    PrivateKeyFile key = PrivateKeyFile.parse(UserFiles.read(file, MAX_KEY_BYTES));
    return key.unlock(key.hasPassphrase() ? secret("Passphrase").toCharArray() : new char[0]);
  }

  /** At a terminal it is asked for twice. */
  String newPassphrase() {
    String passphrase = secret("New passphrase");
    if (passphraseFile == null && !passphrase.equals(secret("The same again"))) {
      throw new CommandFailure("the two passphrases differ.");
    }
    return passphrase;
  }

  private String secret(String prompt) {
    return passphraseFile == null
        ? PasswordInput.ask(prompt, "give it with --passphrase-file")
        : UserFiles.secretIn(passphraseFile);
  }
}
