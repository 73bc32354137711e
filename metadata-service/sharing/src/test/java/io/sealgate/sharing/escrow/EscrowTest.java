package io.sealgate.sharing.escrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EscrowTest {
  private static final byte[] CONTENT = "some content".getBytes(UTF_8);
  private static final Escrow ESCROW = Escrow.generate(3, 5);
  private static final List<Share> SHARES =
      ESCROW.shareFiles().stream().map(file -> Share.read(file.getBytes(UTF_8))).toList();

  @Test
  void anyThreeSharesOpenAndNoTwoDo() {
    String wrapped = ESCROW.certificate().encrypt(CONTENT);
    byte[] secret = Escrow.interpolate(SHARES);
    for (int mask = 1; mask < 1 << SHARES.size(); mask++) {
      List<Share> chosen =
          BitSet.valueOf(new long[] {mask}).stream().mapToObj(SHARES::get).toList().reversed();
      if (chosen.size() >= 3) {
        assertThat(Escrow.combine(chosen).decrypt(wrapped)).isEqualTo(CONTENT);
      } else {
        assertThatThrownBy(() -> Escrow.combine(chosen)).hasMessageContaining("takes 3 different");
        // The count is no guard: what too few shares give must be noise, right in 1 byte of 256.
        byte[] guess = Escrow.interpolate(chosen);
        assertThat(IntStream.range(0, secret.length).filter(i -> guess[i] == secret[i]).count())
            .isLessThan(secret.length / 16);
      }
    }
  }

  @Test
  void aShareCountsOnce() {
    assertThatThrownBy(() -> Escrow.combine(List.of(SHARES.get(0), SHARES.get(1), SHARES.get(0))))
        .hasMessageContaining("only 2");
  }

  @Test
  void aShareIsReadAsItWasOrReportedAsDamaged() {
    String text = ESCROW.shareFiles().getFirst();
    int body = text.indexOf("-----BEGIN") + 60;

    assertThat(Share.read(("\uFEFF" + text.replace("\n", "\r\n")).getBytes(UTF_8)))
        .isEqualTo(SHARES.getFirst());
    for (int at = body; at < text.length() - 60; at += 37) {
      String changed =
          text.substring(0, at) + (text.charAt(at) == 'A' ? 'B' : 'A') + text.substring(at + 1);
      assertThatThrownBy(() -> Share.read(changed.getBytes(UTF_8))).hasMessageContaining("damaged");
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 3", "4, 3", "2, 65", "0, 0"})
  void countsThatMakeNoSenseAreRefused(int threshold, int shares) {
    assertThatThrownBy(() -> Escrow.generate(threshold, shares)).hasMessageContaining("threshold");
  }
}
