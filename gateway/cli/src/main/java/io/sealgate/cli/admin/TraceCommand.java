package io.sealgate.cli.admin;

import io.sealgate.cli.replay.ReplayCommand;
import picocli.CommandLine.Command;

/** {@code sealgate trace}. */
@Command(
    name = "trace",
    description = "Record a volume's requests, and replay them under any scheme and policy.",
    subcommands = ReplayCommand.class)
public final class TraceCommand {}
