package io.sealgate.cli.admin;

import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The volume and the user or group that make a grant. */
final class GrantName {
  @Parameters(
      index = "0",
      paramLabel = "VOLUME",
      converter = Name.Parser.class,
      description = "An object volume.")
  Name volume = new Name("");

  @Parameters(
      index = "1",
      paramLabel = "USER",
      converter = Name.Parser.class,
      description = "A user or, with --group, a group.")
  Name grantee = new Name("");

  @Option(names = "--group", description = "USER names a group.")
  boolean group;

  String path() {
    return VolumeCommand.path(volume)
        + (group ? "/grants/groups/" : "/grants/users/")
        + grantee.escaped();
  }

  String inWords() {
    return (group ? "group " : "user ") + grantee.text();
  }
}
