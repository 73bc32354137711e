package io.sealgate.cli.admin;

import io.sealgate.cli.terminal.ByteSize;
import io.sealgate.cli.terminal.CommandFailure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The arguments of {@code volume create}. What is left out takes the service's default. */
final class NewVolume {
  enum Kind {
    OBJECT,
    BLOCK
  }

  @Parameters(paramLabel = "NAME", description = "The volume's name, which is its bucket's too.")
  String name = "";

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      description = "object (the default) or block. Block volumes are not available yet.")
  Kind kind = Kind.OBJECT;

  @Option(
      names = "--scheme",
      paramLabel = "SCHEME",
      description = "merkle (the default), merkle-xts, entropy or compress.")
  @Nullable String scheme;

  @Option(
      names = "--block-size",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "4KiB, 16KiB or 64KiB (the default).")
  @Nullable Long blockSizeBytes;

  @Option(
      names = "--owner",
      paramLabel = "USER",
      description = "Who may use the volume, besides administrators.")
  @Nullable String owner;

  @Option(
      names = "--size",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "The size of a block volume.")
  @Nullable Long sizeBytes;

  @Option(names = "--write-back", description = "Give a block volume a volatile write cache.")
  boolean writeBack;

  JsonNode request() {
    if (kind == Kind.BLOCK) {
      throw new CommandFailure("block volumes are not available yet; only object volumes are.");
    }
    if (sizeBytes != null || writeBack) {
      throw new CommandFailure(
          (writeBack ? "--write-back" : "--size")
              + " is for block volumes, which are not available yet.");
    }
    ObjectNode request = JsonNodeFactory.instance.objectNode().put("name", name);
    if (scheme != null) {
      request.put("scheme", scheme);
    }
    if (blockSizeBytes != null) {
      request.put("blockSizeBytes", blockSizeBytes);
    }
    if (owner != null) {
      request.put("owner", owner);
    }
    return request;
  }
}
