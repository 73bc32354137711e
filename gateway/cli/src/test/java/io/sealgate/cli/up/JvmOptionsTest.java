package io.sealgate.cli.up;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
  private static final List<String> DEFAULTS = List.of("-XX:+UseG1GC", "-Xmx512m");

  @Test
  void addedOptionsComeLastAndMayBeQuoted() {
    assertThat(JvmOptions.combine(DEFAULTS, " -Xmx256m\n-Da=\"b c\" '-Dd=$1 e' "))
        .containsExactly("-XX:+UseG1GC", "-Xmx512m", "-Xmx256m", "-Da=b c", "-Dd=$1 e");
  }

  @Test
  void anotherCollectorReplacesOurs() {
    assertThat(JvmOptions.combine(DEFAULTS, "-XX:+UseZGC"))
        .containsExactly("-Xmx512m", "-XX:+UseZGC");
  }
}
