package io.sealgate.cli.admin;

import picocli.CommandLine.Parameters;

/** The USER that a command is about. */
final class UserName {
  @Parameters(
      index = "0",
      paramLabel = "USER",
      converter = Name.Parser.class,
      description = "The user's name.")
  Name name = new Name("");

  String path() {
    return "/users/" + name.escaped();
  }
}
