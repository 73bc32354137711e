package io.sealgate.cli.up;

import io.sealgate.cli.terminal.CommandFailure;
import io.sealgate.settings.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What the gateway and the metadata service share: a jar, a private temporary folder, a ready file.
 */
record JavaProgram(DataFolder folder, String name) {
  Path readyFile() {
    return folder.trusted().resolve(name + ".ready");
  }

  boolean isRunBy(ProcessTable.Entry process) {
    return process.program().equals("java")
        && process.arguments().contains(temporaryFolderOption());
  }

  ProcessBuilder prepare(List<String> jvmOptions, List<String> arguments) throws IOException {
    return launch(jvmOptions, Launcher.join(List.of("-jar", jar()), arguments));
  }

  /** For another program in the same jar. */
  ProcessBuilder prepareClass(List<String> jvmOptions, String mainClass) throws IOException {
    return launch(jvmOptions, List.of("-cp", jar(), mainClass));
  }

  private ProcessBuilder launch(List<String> jvmOptions, List<String> arguments)
      throws IOException {
    Files.deleteIfExists(readyFile());
    PrivateFiles.emptyFolder(temporaryFolder());
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add(temporaryFolderOption());
    // A crash report holds pieces of memory, and so perhaps keys.
    command.add("-XX:ErrorFile=" + folder.logs().resolve(name + "-crash.log"));
    command.addAll(jvmOptions);
    command.addAll(arguments);
    ProcessBuilder process = new ProcessBuilder(command);
    // A variable meant for a service that is run by hand could make client.env untrue.
    Program.removeSettings(process.environment());
    return process;
  }

  // Native libraries are unpacked here, so it must be out of the adversary's reach.
  private Path temporaryFolder() {
    return folder.trusted().resolve("tmp").resolve(name);
  }

  private String temporaryFolderOption() {
    return "-Djava.io.tmpdir=" + temporaryFolder();
  }

  private String jar() {
    String jar = System.getProperty("sealgate." + name + ".jar");
    if (jar == null) {
      throw new CommandFailure("run this through the sealgate script, which finds the programs.");
    }
    return jar;
  }
}
