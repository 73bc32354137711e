package io.sealgate.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class TerminalTest {
  private static final String CSI = Character.toString(0x9b);
  private static final String RIGHT_TO_LEFT = Character.toString(0x202e);
  private static final String KEY = "a\033[2J\r\n" + CSI + RIGHT_TO_LEFT + "é";

  private final StringWriter out = new StringWriter();
  private final JsonNode value = JsonMapper.shared().createObjectNode().put("file", KEY);

  @Test
  void textShowsControlCharactersAsEscapes() {
    terminal(false).result(value, () -> List.of(KEY));
    assertThat(out.toString()).isEqualTo("a\\u001b[2J\\u000d\\u000a\\u009b\\u202eé\n");
  }

  @Test
  void jsonIsAsSafeAndStillMeansTheSame() {
    terminal(true).result(value, List::of);
    assertThat(out.toString()).doesNotContain("\033", "\r", CSI, RIGHT_TO_LEFT);
    assertThat(JsonMapper.shared().readTree(out.toString())).isEqualTo(value);
  }

  @Test
  void columnsLineUpByWhatIsShown() {
    assertThat(new Table().row("FILE", "COUNT").row("a\tb", "1").lines())
        .containsExactly("FILE      COUNT", "a\\u0009b  1");
  }

  private Terminal terminal(boolean json) {
    return new Terminal(new PrintWriter(out, true), new PrintWriter(new StringWriter()), json);
  }
}
