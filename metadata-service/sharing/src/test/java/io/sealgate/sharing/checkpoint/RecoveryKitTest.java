package io.sealgate.sharing.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class RecoveryKitTest {
  private static final RecoveryKit KIT =
      new RecoveryKit("0b7f6c1e-55aa-4f0e-9d21-7c3b8e0a4d6f", "89ABCDEF01234567".repeat(4));
  private static final String TEXT = KIT.text(List.of("file:///srv/a", "s3://b/c?endpoint=x"));

  @Test
  void itReadsTheSameHoweverItWasSavedOrTyped() {
    assertThat(
            List.of(
                TEXT.getBytes(UTF_8),
                ("\uFEFF" + TEXT.replace("\n", "\r\n")).getBytes(UTF_8),
                ("\uFEFF" + TEXT.replace("\n", "\r\n")).getBytes(UTF_16LE),
                TEXT.replace("\n", "  \n  ").replace(' ', '\u00a0').getBytes(UTF_8),
                TEXT.toLowerCase(Locale.ROOT).getBytes(UTF_8),
                (TEXT + TEXT).getBytes(UTF_8),
                ("SIGNER:" + KIT.signerFingerprint() + "\rDEPLOYMENT: " + KIT.deploymentId())
                    .getBytes(UTF_8)))
        .map(RecoveryKit::read)
        .containsOnly(KIT);
  }

  @Test
  void oneThatIsCutOrAmbiguousIsRefusedByTheLineAtFault() {
    assertThatThrownBy(() -> RecoveryKit.read(TEXT.replace(" 4567\n", "\n").getBytes(UTF_8)))
        .hasMessageContaining("Signer");
    assertThatThrownBy(
            () -> RecoveryKit.read((TEXT + TEXT.replace("0b7f", "1b7f")).getBytes(UTF_8)))
        .hasMessageContaining("Deployment");
    assertThatThrownBy(() -> RecoveryKit.read(new byte[0]))
        .hasMessageContaining("not a recovery kit");
  }
}
