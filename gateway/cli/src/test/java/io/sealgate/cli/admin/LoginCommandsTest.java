package io.sealgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

class LoginCommandsTest {
  private final ObjectNode volume =
      JsonNodeFactory.instance.objectNode().put("iqn", "iqn.x:disk").put("portal", "[::1]:3260");

  @ParameterizedTest
  @ValueSource(strings = {"-startsWithADash", "it's $HOME; `echo` * !x \\"})
  void shellPassesEachValueAsOneWord(String secret) throws IOException {
    volume.putObject("chap").put("user", "disk").put("secret", secret);
    String node = "<-m><node><-T><iqn.x:disk><-p><[::1]:3260>";
    String update = node + "<-o><update><-n><node.session.";

    assertThat(argumentsWhenPasted())
        .containsExactly(
            node + "<-o><new>",
            update + "auth.authmethod><--value=CHAP>",
            update + "auth.username><--value=disk>",
            update + "auth.password><--value=" + secret + ">",
            update + "timeo.replacement_timeout><--value=86400>",
            node + "<--login>");
  }

  @Test
  void onlyWhatAppliesIsPrinted() {
    assertThat(LoginCommands.of(volume))
        .anyMatch(line -> line.endsWith("--login"))
        .noneMatch(line -> line.contains("auth"));
    assertThat(LoginCommands.of(volume.without("portal")).getLast()).contains("No gateway");
    assertThat(LoginCommands.of(volume.without("iqn"))).isEmpty();
  }

  private List<String> argumentsWhenPasted() throws IOException {
    String script =
        LoginCommands.of(volume).stream()
            .filter(line -> line.startsWith("iscsiadm "))
            .collect(
                Collectors.joining("\n", "iscsiadm() { printf '<%s>' \"$@\"; echo; }\n", "\n"));
    Process shell = new ProcessBuilder("sh", "-c", script).redirectErrorStream(true).start();
    try (InputStream output = shell.getInputStream()) {
      return new String(output.readAllBytes(), UTF_8).lines().toList();
    }
  }
}
