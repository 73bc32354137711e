package io.sealgate.cli.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.cli.terminal.CommandFailure;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileFromWindowsReadsAsAnyOther(String charset) throws IOException {
    Path file = file("\ufeff[\r\n{\"prefix\": \"é\"}]\r\n", Charset.forName(charset));
    assertThat(SettingFiles.text(file)).isEqualTo("[\n{\"prefix\": \"é\"}]\n");
    assertThat(SettingFiles.rules(file).at("/0/prefix").asString()).isEqualTo("é");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [{"prefix": "é"}]                | not text in UTF-8
          [{"prefix": "a", "prefix": ""}]  | not valid JSON, at line 1
          [] []                            | not valid JSON
          {"Rules": []}                    | array of rules
          ''                               | array of rules
          """)
  void whatCouldBeMisreadIsRefused(String text, String words) throws IOException {
    Path file = file(text, StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> SettingFiles.rules(file))
        .isInstanceOf(CommandFailure.class)
        .hasMessageContaining(words);
  }

  private Path file(String text, Charset charset) throws IOException {
    return Files.writeString(folder.resolve("rules.json"), text, charset);
  }
}
