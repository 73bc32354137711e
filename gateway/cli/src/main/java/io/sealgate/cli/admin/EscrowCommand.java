package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import io.sealgate.sharing.KeyBundle;
import io.sealgate.sharing.KeyObject;
import io.sealgate.sharing.escrow.Escrow;
import io.sealgate.sharing.pgp.Armor;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code sealgate escrow}. */
@Command(
    name = "escrow",
    description = "Set up an offline key that recovers volumes' keys, and use it.")
public final class EscrowCommand {
  private static final List<Column> ESCROW =
      List.of(
          Column.text("Fingerprint", "fingerprint"),
          Column.text("Threshold", "threshold"),
          Column.text("Shares", "shares"),
          Column.time("Created", "createdAt"),
          Column.names("Not covered", "volumesNotCovered"));

  @Spec CommandSpec spec;

  @Command(
      name = "setup",
      description =
          "Make the key on this machine, save it as shares, and wrap every volume's keys to it.")
  void setUp(
      @Option(
              names = "--threshold",
              paramLabel = "K",
              required = true,
              description = "How many shares it takes; at least 2.")
          int threshold,
      @Option(
              names = "--shares",
              paramLabel = "N",
              required = true,
              description = "How many to make; at most 64.")
          int shares,
      @Option(names = "--out", paramLabel = "DIR", required = true, description = "Where they go.")
          Path folder,
      @Option(names = "--replace", description = "Take the place of the present escrow key.")
          boolean replace) {
    Escrow escrow = Escrow.generate(threshold, shares);
    AdminClient api = AdminClient.fromEnvironment();
    if (!api.get("/me").path("role").asString().equals("administrator")) {
      throw new CommandFailure("only an administrator may do this.");
    }
    if (!replace && api.find("/escrow").isPresent()) {
      throw new CommandFailure(
          "there is an escrow key already; to put a new one in its place, add --replace.");
    }
    List<Path> files =
        IntStream.rangeClosed(1, shares)
            .mapToObj(number -> folder.resolve("share-" + number + ".asc"))
            .toList();
    files.forEach(UserFiles::checkAbsent);
    UserFiles.makeFolder(folder);
    // First, so that no key is ever wrapped to shares that a crash could take away.
    for (int i = 0; i < shares; i++) {
      UserFiles.create(files.get(i), escrow.shareFiles().get(i));
    }
    print(
        api.put(
            "/escrow",
            JsonNodeFactory.instance
                .objectNode()
                .put("publicKey", escrow.certificate().armoured())
                .put("threshold", threshold)
                .put("shares", shares)
                .put("replace", replace)));
    Terminal.of(spec)
        .notice(
            "Give each share in "
                + folder
                + " to a different person, and keep none of them on this machine.");
  }

  @Command(
      name = "show",
      description = "Show the escrow key, and the volumes that it does not cover.")
  void show() {
    print(AdminClient.fromEnvironment().get("/escrow"));
  }

  @Command(
      name = "recover",
      description = "Unwrap a volume's keys with shares. It needs no service and no master key.")
  void recover(
      @Option(
              names = "--key-object",
              paramLabel = "FILE",
              required = true,
              description = "The volume's key object.")
          Path keyObject,
      @Option(
              names = "--share",
              paramLabel = "FILE",
              required = true,
              description = "Repeat it for each share.")
          List<Path> shares,
      @Option(
              names = "--out",
              paramLabel = "FILE",
              description = "Save the keys, in the clear. Without it they are only checked.")
          @Nullable Path out) {
    KeyObject object = KeyObject.open(Armor.text(UserFiles.read(keyObject, KeyObject.MAX_BYTES)));
    String escrow =
        object.principals().stream()
            .filter(each -> each.access().equals(KeyObject.ESCROW))
            .map(KeyObject.Principal::fingerprint)
            .findAny()
            .orElseThrow(
                () -> new CommandFailure("that key object wraps no key to an escrow key."));
    KeyBundle keys = object.keysOf(Escrow.combine(ShareFiles.read(shares, Optional.of(escrow))));
    if (out != null) {
      UserFiles.create(out, keys.text());
    }
    ObjectNode result = JsonNodeFactory.instance.objectNode().put("volume", object.volume().name());
    keys.names().forEach(result.putArray("versions")::add);
    Terminal.of(spec)
        .result(
            result,
            () ->
                List.of(
                    "The shares open all %s key versions of %s."
                        .formatted(keys.names().size(), object.volume().name())));
  }

  private void print(JsonNode escrow) {
    Terminal.of(spec).result(escrow, () -> Column.details(ESCROW, escrow));
  }
}
