package io.sealgate.cli.up;

import io.sealgate.cli.terminal.CommandFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of {@code recover}. */
final class RecoverOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(names = "--kit", paramLabel = "FILE", description = "From recovery-kit.")
  @Nullable Path kit;

  @Option(names = "--kit-lost", description = "Do without it. That takes the master key.")
  boolean kitLost;

  @Option(
      names = "--backend",
      paramLabel = "URL",
      required = true,
      description = "A backend that is left. The new deployment uses only those given.")
  List<String> backends = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "NEWDIR",
      description = "The data folder to make. Unused with --verify.")
  @Nullable Path data;

  @Option(
      names = "--master-key",
      paramLabel = "FILE",
      description = "A copy of trusted/master.key.")
  @Nullable Path masterKey;

  @Option(
      names = "--key-providers",
      paramLabel = "FILE",
      description = "In its place: names the provider that holds the master key.")
  @Nullable Path keyProviders;

  @Option(
      names = "--share",
      paramLabel = "FILE",
      arity = "1..*",
      description = "In its place: escrow shares. A new master key is made.")
  List<Path> shares = new ArrayList<>();

  @Option(
      names = "--checkpoint",
      paramLabel = "NUMBER",
      description = "Take this one, not the newest that is whole.")
  @Nullable Long checkpoint;

  @Option(
      names = "--database-url",
      paramLabel = "URL",
      description =
          "Fill this empty database, not one in NEWDIR. SPRING_DATASOURCE_PASSWORD has the password.")
  @Nullable String databaseUrl;

  @Option(
      names = "--database-user",
      paramLabel = "NAME",
      description = "For that database (default: sealgate).")
  String databaseUser = Cluster.USER;

  @Option(
      names = "--verify",
      description = "Rehearse in a temporary folder, read every file, and change nothing.")
  boolean verify;

  @Option(names = "--yes", description = "Accept the checkpoint's date without being asked.")
  boolean yes;

  /** Refuses what cannot work, before anything is touched. */
  void check() {
    if ((kit == null) != kitLost) {
      throw refusal("give either --kit FILE or --kit-lost.");
    }
    if (kitLost && !shares.isEmpty()) {
      throw refusal("shares need the kit, since anyone can seal a checkpoint to the escrow key.");
    }
    if (shares.isEmpty() == (masterKey == null && keyProviders == null)) {
      throw refusal("give either --master-key FILE or --share FILE...");
    }
    if (!verify && (data == null || data.toString().isEmpty())) {
      throw refusal("name the new data folder with --data.");
    }
    if (databaseUrl != null && (verify || !databaseUrl.startsWith("jdbc:postgresql:"))) {
      throw refusal("--database-url takes a jdbc:postgresql: URL, and does not go with --verify.");
    }
    for (Path file : Stream.of(masterKey, keyProviders).filter(Objects::nonNull).toList()) {
      if (!Files.isRegularFile(file)) {
        throw new CommandFailure("the file " + file + " is missing.");
      }
    }
  }

  private ParameterException refusal(String sentence) {
    return new ParameterException(spec.commandLine(), sentence);
  }
}
