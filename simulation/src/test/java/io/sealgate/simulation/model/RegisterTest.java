package io.sealgate.simulation.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class RegisterTest {
  private final Register<String> register = new Register<>("file", "old");

  @Test
  void aValueThatNobodyWroteIsAWrongByte() {
    assertThatThrownBy(() -> read("other")).hasMessageStartingWith("WRONG_BYTE");
  }

  @Test
  void anAcknowledgedWriteHidesTheOldValueFromLaterReadsOnly() {
    long earlier = Moment.now();
    register.begin("new").acknowledge();

    assertThat(register.observe(earlier, "old"::equals)).isEqualTo("old");
    assertLost("old");
  }

  @Test
  void anUnansweredWriteMayShowLateButNotGoAwayAgain() {
    register.begin("new");

    assertThat(List.of(read("old"), read("new"))).containsExactly("old", "new");
    assertLost("old");
  }

  @Test
  void aFencedWriteThatHasNotShownNeverMay() {
    register.begin("new");
    register.fence(Moment.now());
    read("old");

    assertLost("new");
  }

  private String read(String value) {
    return register.observe(Moment.now(), value::equals);
  }

  private void assertLost(String value) {
    assertThatThrownBy(() -> read(value)).hasMessageStartingWith("LOST_WRITE");
  }
}
