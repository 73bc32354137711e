package io.sealgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import io.sealgate.sharing.checkpoint.RecoveryKit;
import io.sealgate.sharing.pgp.KeyException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code sealgate recovery-kit}. */
@Command(
    name = "recovery-kit",
    description = "Save the small file that recover needs. It holds no secret.")
public final class RecoveryKitCommand implements Runnable {
  @Spec CommandSpec spec;

  @Option(names = "--out", paramLabel = "FILE", required = true, description = "Where it goes.")
  Path out = Path.of("");

  @Override
  public void run() {
    ObjectNode result = JsonNodeFactory.instance.objectNode();
    // Asked for last, so that the service records no kit for which there was no place.
    UserFiles.replace(
        out,
        part -> {
          ObjectNode kit = (ObjectNode) AdminClient.fromEnvironment().post("/recovery-kit", result);
          String text = kit.remove("text").asString();
          refuseToReplaceOther(text);
          Files.writeString(part, text);
          result.setAll(kit);
        });
    result.put("file", out.toString());
    Terminal.of(spec)
        .result(
            result,
            () ->
                List.of(
                    "Saved the recovery kit as "
                        + out
                        + ". Keep it off this machine, with the master key or the escrow shares."));
  }

  /** It may be another deployment's only kit, or a key. */
  private void refuseToReplaceOther(String text) throws IOException {
    if (Files.notExists(out) || Files.size(out) == 0) {
      return;
    }
    boolean same;
    try {
      same =
          RecoveryKit.read(UserFiles.read(out, RecoveryKit.MAX_BYTES))
              .equals(RecoveryKit.read(text.getBytes(UTF_8)));
    } catch (KeyException noKit) {
      same = false;
    }
    if (!same) {
      throw new CommandFailure(
          out + " exists already and is not this deployment's kit, so it is not replaced.");
    }
  }
}
