package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import io.sealgate.direct.EndToEndVolume;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code sealgate grant}. */
@Command(
    name = "grant",
    description = "Let a user or a group read or write a volume, or a user read one file.")
public final class GrantCommand implements Runnable {
  enum Access {
    READ,
    WRITE
  }

  @Spec CommandSpec spec;

  @Mixin GrantName name = new GrantName();

  @Parameters(
      index = "2",
      paramLabel = "read|write",
      description = "Writing includes reading. It replaces any earlier grant.")
  Access access = Access.READ;

  @Option(
      names = "--gateway-only",
      description = "Hand out no key, even to someone who has a public key.")
  boolean gatewayOnly;

  @Mixin DirectOptions direct = new DirectOptions();

  @Override
  public void run() {
    String word = access.name().toLowerCase(Locale.ROOT);
    AdminClient api = AdminClient.fromEnvironment();
    JsonNode grant =
        name.volume.isEndToEnd(api, Terminal.of(spec))
            ? grantAsKeyHolder().put("access", word)
            : api.put(
                name.path(),
                JsonNodeFactory.instance
                    .objectNode()
                    .put("access", word)
                    .put("file", name.file)
                    .put("gatewayOnly", gatewayOnly));
    Terminal.of(spec)
        .result(
            grant,
            () ->
                List.of(
                    "Granted %s on %s to %s."
                        .formatted(word, name.subjectInWords(), name.inWords())));
  }

  private ObjectNode grantAsKeyHolder() {
    String file = name.file;
    if (gatewayOnly || (file != null && access == Access.WRITE)) {
      throw new CommandFailure(
          gatewayOnly
              ? "no gateway can read an end-to-end volume."
              : "a single file can be granted only for reading.");
    }
    return direct.run(
        Terminal.of(spec),
        client -> {
          EndToEndVolume volume = client.endToEnd(name.volume.text());
          if (file == null) {
            volume.grant(name.user(), access == Access.WRITE);
          } else {
            volume.grantFile(name.user(), file);
          }
          return name.asJson();
        });
  }
}
