package io.sealgate.cli.admin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class PasswordInputTest {
  @Test
  void linesAreTakenOneByOneAsEditorsSaveThem() {
    InputStream input = new ByteArrayInputStream("\ufeff sésame \r\nsecond\nlast".getBytes(UTF_8));

    assertThat(PasswordInput.line(input)).isEqualTo(" sésame ");
    assertThat(PasswordInput.line(input)).isEqualTo("second");
    assertThat(PasswordInput.line(input)).isEqualTo("last");
    assertThatThrownBy(() -> PasswordInput.line(input)).hasMessageContaining("lacks a line");
  }

  @Test
  void whatCannotBeAPasswordIsRefusedWithTheCause() {
    assertThatThrownBy(
            () -> PasswordInput.line(new ByteArrayInputStream("sésame".getBytes(ISO_8859_1))))
        .hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> PasswordInput.line(new ByteArrayInputStream(new byte[5000])))
        .hasMessageContaining("too long");
  }
}
