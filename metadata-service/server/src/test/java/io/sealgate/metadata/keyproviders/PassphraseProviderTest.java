package io.sealgate.metadata.keyproviders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.metadata.keys.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassphraseProviderTest {
  private final Secret catalogKey = Secret.randomKey();

  @TempDir Path folder;

  /** The key was computed with the reference implementation, libargon2. */
  @Test
  void derivationIsArgon2idWithTheStatedCosts() {
    String phc = "$argon2id$v=19$m=65536,t=3,p=4$MDEyMzQ1Njc4OWFiY2RlZg";
    Argon2Recipe recipe = Argon2Recipe.parse(phc).orElseThrow();

    // The accent is a combining one here, and was a precomposed one there.
    Secret key = recipe.derive(Secret.ofText("cafe\u0301 by the harbour"));

    assertThat(HexFormat.of().formatHex(key.reveal()))
        .isEqualTo("b2f0af456dc5dba22c60a2b7eb8ba8629f5ee983480a9c088558c6a711d77724");
    assertThat(recipe).hasToString(phc);
    assertThat(Argon2Recipe.withNewSalt().toString())
        .startsWith("$argon2id$v=19$m=65536,t=3,p=4$")
        .isNotEqualTo(Argon2Recipe.withNewSalt().toString());
    assertThat(Argon2Recipe.parse(phc.replace("65536", "999999"))).isEmpty();
  }

  @Test
  void changeNeedsANewPassphraseAndBothOpenMeanwhile() throws IOException {
    SealedKey first = provider("seven green herons").seal(catalogKey, KeyProvider.Choice.FIRST);
    KeyProvider.Choice next = new KeyProvider.Choice(true, List.of(first));

    assertThatThrownBy(() -> provider("seven green herons\n").seal(catalogKey, next))
        .hasMessageContaining("add a new one as its second line")
        .hasMessageNotContaining("herons");
    KeyProvider both = provider("\uFEFFseven green herons \r\neight grey cranes\r\n\r\n");
    SealedKey second = both.seal(catalogKey, next);

    assertThat(both.open(first).reveal()).isEqualTo(catalogKey.reveal());
    assertThat(provider("eight grey cranes").open(second).reveal()).isEqualTo(catalogKey.reveal());
  }

  @ParameterizedTest
  @CsvSource({"' ', is empty", "herons, fewer than 12", "herons|herons|herons, more than two"})
  void unfitFileIsRefusedWithoutBeingQuoted(String content, String cause) {
    assertThatThrownBy(
            () -> provider(content.replace('|', '\n')).seal(catalogKey, KeyProvider.Choice.FIRST))
        .isInstanceOf(KeyProviderException.class)
        .hasMessageContainingAll("passphrase-file of the master key provider words", cause)
        .hasMessageNotContaining("herons");
  }

  private KeyProvider provider(String content) throws IOException {
    Files.writeString(folder.resolve("passphrase"), content);
    return PassphraseProvider.of(
        new Section(folder.resolve("conf"), "words", Map.of("passphrase-file", "passphrase")));
  }
}
