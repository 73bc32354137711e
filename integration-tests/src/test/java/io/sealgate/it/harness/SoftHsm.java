package io.sealgate.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A SoftHSM token in a folder of the test's. */
public final class SoftHsm {
  public static final String PIN = "pin-for-tests-5813";

  private final Path configuration;
  private final Path tokens;
  private final String slot;

  public SoftHsm(Path folder) throws IOException {
    tokens = Files.createDirectories(folder.resolve("tokens"));
    configuration =
        Files.writeString(
            folder.resolve("softhsm2.conf"), "directories.tokendir = " + tokens + "\n");
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.putAll(environment());
    String words = "softhsm2-util --init-token --free --label test --so-pin officer --pin " + PIN;
    List<String> command = new ArrayList<>(List.of(words.split(" ", -1)));
    command.addAll(List.of("--module", library()));
    slot = Command.run(variables, command).succeeded().out().strip().replaceFirst("(?s).* ", "");
  }

  public static String library() {
    String library = System.getenv("SEALGATE_SOFTHSM");
    assertThat(library).as("SEALGATE_SOFTHSM, which ./sealgate test --full sets").isNotNull();
    return library;
  }

  /** What a process needs to find this token. */
  public Map<String, String> environment() {
    return Map.of("SOFTHSM2_CONF", configuration.toString());
  }

  public String slot() {
    return slot;
  }

  public void unplug() throws IOException {
    Files.move(tokens, tokens.resolveSibling("unplugged"));
    Files.createDirectory(tokens);
  }

  public void plugIn() throws IOException {
    Files.delete(tokens);
    Files.move(tokens.resolveSibling("unplugged"), tokens);
  }
}
