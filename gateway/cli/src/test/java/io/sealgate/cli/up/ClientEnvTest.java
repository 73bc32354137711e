package io.sealgate.cli.up;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientEnvTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"", "a b", "it's", "$(echo x)`echo y`", "a\nb", "~", "\\\"", "https://[::1]:1"})
  void aShellReadsBackExactlyTheValue(String value) throws IOException {
    String script = "export V=" + ClientEnv.quote(value) + "; printf %s \"$V\"";
    Process shell = new ProcessBuilder("sh", "-c", script).start();
    assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8)).isEqualTo(value);
  }

  @Test
  void plainValuesAreNotQuoted() {
    assertThat(ClientEnv.quote("http://127.0.0.1:9000")).isEqualTo("http://127.0.0.1:9000");
    assertThat(ClientEnv.quote("aB3+/_-=")).isEqualTo("aB3+/_-=");
  }
}
