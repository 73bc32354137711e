package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.CommandFailure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The volume, or the file, and the user or group that make a grant. */
final class GrantName {
  @Mixin VolumeName volume = new VolumeName();

  @Parameters(
      index = "1",
      paramLabel = "USER",
      converter = Name.Parser.class,
      description = "A user or, with --group, a group.")
  Name grantee = new Name("");

  @Option(names = "--group", description = "USER names a group.")
  boolean group;

  @Option(names = "--file", paramLabel = "KEY", description = "The grant is on this one file.")
  @Nullable String file;

  String path() {
    if (group && file != null) {
      throw new CommandFailure("a single file can be granted only to a user.");
    }
    return volume.path() + (group ? "/grants/groups/" : "/grants/users/") + grantee.escaped();
  }

  /** For an end-to-end volume. */
  String user() {
    if (group) {
      throw new CommandFailure(
          "an end-to-end volume is granted to each user, since the service decides who is in a group.");
    }
    return grantee.text();
  }

  ObjectNode asJson() {
    ObjectNode json =
        JsonNodeFactory.instance.objectNode().put("volume", volume.text()).put("user", user());
    return file == null ? json : json.put("file", file);
  }

  String subjectInWords() {
    return file == null ? volume.text() : file + " in " + volume.text();
  }

  String inWords() {
    return (group ? "group " : "user ") + grantee.text();
  }
}
