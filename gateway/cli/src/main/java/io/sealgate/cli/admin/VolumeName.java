package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.cli.terminal.Terminal;
import io.sealgate.direct.Pins;
import java.io.IOException;
import picocli.CommandLine.Parameters;

/** The VOLUME that a command is about. */
final class VolumeName {
  @Parameters(
      index = "0",
      paramLabel = "VOLUME",
      converter = Name.Parser.class,
      description = "The volume's name.")
  Name name = new Name("");

  String text() {
    return name.text();
  }

  String path() {
    return VolumeCommand.path(name);
  }

  /** A service that denied it could pretend to do what only a key holder can. */
  boolean isEndToEnd(AdminClient api, Terminal terminal) {
    if (api.get(path()).path("endToEnd").asBoolean(false)) {
      return true;
    }
    try {
      if (DirectOptions.pins(Pins.Vouched.NOBODY, terminal).knowsAsEndToEnd(text())) {
        throw new CommandFailure(
            "%1$s was end-to-end, and the service now says that it is not. If it was made anew, run direct forget %1$s."
                .formatted(text()));
      }
      return false;
    } catch (IOException e) {
      throw new CommandFailure("cannot read the pins", e);
    }
  }
}
