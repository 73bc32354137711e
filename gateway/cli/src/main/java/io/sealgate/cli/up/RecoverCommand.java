package io.sealgate.cli.up;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.cli.admin.ShareFiles;
import io.sealgate.cli.admin.UserFiles;
import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import io.sealgate.recovery.RecoveryException;
import io.sealgate.recovery.Remains;
import io.sealgate.recovery.Verifier;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import io.sealgate.sharing.checkpoint.RecoveryKit;
import io.sealgate.sharing.escrow.Escrow;
import io.sealgate.sharing.pgp.PgpIdentity;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code sealgate recover}. */
@Command(
    name = "recover",
    description =
        "Rebuild a deployment that lost its database, from a checkpoint on its backend. It needs no running service.",
    sortOptions = false)
public final class RecoverCommand implements Callable<Integer> {

  @Spec CommandSpec spec;
  @Mixin RecoverOptions options = new RecoverOptions();

  private final List<CheckpointHead> damaged = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    options.check();
    Terminal terminal = Terminal.of(spec);
    RecoveryKit kit =
        options.kit == null
            ? null
            : RecoveryKit.read(UserFiles.read(options.kit, RecoveryKit.MAX_BYTES));
    PgpIdentity escrow =
        options.shares.isEmpty()
            ? null
            : Escrow.combine(ShareFiles.read(options.shares, Optional.empty()));
    try (Remains remains = Remains.open(kit, options.backends, System.getenv());
        RecoveryFolder folder = RecoveryFolder.make(options)) {
      List<CheckpointHead> heads = remains.heads();
      CheckpointHead head = fetchNewestWhole(remains, heads, folder.pieces(), terminal);
      String escrowedKey = escrow == null ? null : openWith(escrow, head);
      if (!options.verify && !options.yes) {
        confirm(head, terminal);
      }
      Restorer restorer = new Restorer(options, folder, terminal);
      Optional<Verifier.Report> verified = restorer.restore(remains, heads, head, escrowedKey);
      if (!options.verify) {
        folder.publish();
      }
      RecoveryReport.print(terminal, options, head, damaged, verified);
      return verified.filter(report -> report.damagedCount() > 0 || !damaged.isEmpty()).isPresent()
          ? ExitCode.SOFTWARE
          : ExitCode.OK;
    } catch (RecoveryException e) {
      throw new CommandFailure(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw new CommandFailure("cannot recover", e);
    }
  }

  private CheckpointHead fetchNewestWhole(
      Remains remains, List<CheckpointHead> heads, Path file, Terminal terminal)
      throws IOException {
    List<CheckpointHead> wanted =
        heads.stream()
            .filter(head -> options.checkpoint == null || head.number() == options.checkpoint)
            .toList();
    if (wanted.isEmpty()) {
      throw new CommandFailure(
          "there is no checkpoint %s, only %s."
              .formatted(options.checkpoint, RecoveryReport.numbers(heads)));
    }
    for (CheckpointHead head : wanted) {
      if (remains.fetch(head, file)) {
        return head;
      }
      damaged.add(head);
      terminal.notice("warning: " + RecoveryReport.describe(head) + " is damaged.");
    }
    throw new CommandFailure("no checkpoint is whole; try another side of the mirror too.");
  }

  private static String openWith(PgpIdentity escrow, CheckpointHead head) {
    CheckpointHead.ForEscrow way = head.escrow();
    if (way == null) {
      throw new CommandFailure(
          "checkpoint %s was taken before escrow was set up, and needs the master key."
              .formatted(head.number()));
    }
    if (!way.fingerprint().equals(escrow.certificate().fingerprint())) {
      throw new CommandFailure(
          "checkpoint %s needs shares of the escrow key %s, and these are of %s."
              .formatted(head.number(), way.fingerprint(), escrow.certificate().fingerprint()));
    }
    return Base64.getEncoder().encodeToString(escrow.decrypt(way.encryptedKey()));
  }

  private static void confirm(CheckpointHead head, Terminal terminal) throws IOException {
    terminal.notice("Found " + RecoveryReport.describe(head) + ".");
    terminal.notice(
        "Later writes are lost, and nothing can prove that the backend hides no later checkpoint.");
    terminal.notice("Is that date what you expect? Type yes to go on.");
    String answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
    if (answer == null || !answer.strip().matches("(?i)y(es)?")) {
      throw new CommandFailure(
          "the checkpoint's date was not confirmed, so nothing was done; --yes confirms it.");
    }
  }
}
