package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.node.JsonNodeFactory;

/** {@code sealgate chap}. */
@Command(name = "chap", description = "Show and replace a user's CHAP secret for a block volume.")
public final class ChapCommand {
  /** Whose secret, and for which volume. */
  static final class Account {
    @Mixin VolumeName volume = new VolumeName();

    @Parameters(
        index = "1",
        paramLabel = "USER",
        converter = Name.Parser.class,
        description = "You or, if you are an administrator, anyone.")
    Name user = new Name("");

    String path() {
      return volume.path() + "/chap/" + user.escaped();
    }
  }

  @Spec CommandSpec spec;

  @Command(name = "show", description = "Show the volume as that user logs in to it.")
  void show(@Mixin Account account) {
    VolumeCommand.print(AdminClient.fromEnvironment().get(account.path()), Terminal.of(spec));
  }

  @Command(name = "renew", description = "Replace the secret, and end the logins that used it.")
  void renew(@Mixin Account account) {
    VolumeCommand.print(
        AdminClient.fromEnvironment()
            .post(account.path() + "/renew", JsonNodeFactory.instance.objectNode()),
        Terminal.of(spec));
  }
}
