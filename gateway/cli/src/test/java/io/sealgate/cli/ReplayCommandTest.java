package io.sealgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReplayCommandTest {
  private static final String TRACE =
      "Operation;Offset;Length\r\nWRITE;0;8192\r\n;;\r\nREAD;0;4096\r\n";

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void policiesStandSideBySide() throws IOException {
    assertThat(
            replay(
                TRACE, "--plaintext always-seal,oracle --reuse-threshold 0,5 --json --no-warm-up"))
        .isZero();

    JsonNode results = JsonMapper.shared().readTree(out.toString()).get("results");
    assertThat(results.findValuesAsString("plaintext"))
        .containsExactly("always-seal", "oracle", "oracle");
    assertThat(results.findValuesAsString("reuseThreshold")).containsExactly("0", "5");
    assertThat(results.findValuesAsString("hits")).containsExactly("0", "1", "1");
    assertThat(results.at("/1/vulnerability/maximum").asDouble()).isEqualTo(0.5);
  }

  @Test
  void aBadRowIsOneLineOfError() throws IOException {
    assertThat(replay(TRACE + "READ;1,2E+11;1\r\n", "--json")).isEqualTo(1);

    assertThat(err.toString()).hasLineCount(1).contains("trace.csv: line 5: the offset '1,2E+11'");
    assertThat(out.toString()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --scheme des                       | --scheme is merkle, merkle-xts, entropy, compress
          --block-size 8KiB                  | --block-size is 4KiB, 16KiB or 64KiB
          --plaintext keep --preset security | are for --plaintext reuse or oracle
          --preset fast                      | --preset is security, performance
          --reuse-threshold -1               | --reuse-threshold is from 0
          --runs 0                           | --runs is from 1
          """)
  void wrongUsageIsStatusTwo(String options, String cause) throws IOException {
    assertThat(replay(TRACE, options)).isEqualTo(2);
    assertThat(err.toString()).contains(cause);
  }

  private int replay(String csv, String options) throws IOException {
    Path file = Files.writeString(folder.resolve("trace.csv"), csv);
    return Sealgate.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(
            Stream.concat(
                    Stream.of("trace", "replay", file.toString()),
                    Stream.of(options.split(" ", -1)))
                .toArray(String[]::new));
  }
}
