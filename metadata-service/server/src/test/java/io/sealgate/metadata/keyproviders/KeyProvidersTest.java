package io.sealgate.metadata.keyproviders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.metadata.keys.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyProvidersTest {
  @TempDir Path folder;

  @Test
  void fileReadsTheSameFromAnyEditor() throws IOException {
    KeyProviders providers =
        providers(
            "\uFEFF# Ours\r| [spare] \r|type=file\r|\tpath = a b#c.key \r||[hsm]|type = pkcs11"
                + "|library = /x.so|slot = 0x1f|pin-file = pin");

    assertThat(providers.names()).isEqualTo("file, spare, hsm");
    providers.named("spare").orElseThrow().seal(Secret.randomKey(), KeyProvider.Choice.FIRST);
    assertThat(folder.resolve("a b#c.key")).exists();
    assertThat(providers.holding("spare", "file").name()).isEqualTo("spare");
    assertThat(providers.holding("unheard-of", "file").name()).isEqualTo("file");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          s3cret                                              ; Line 1
          type = s3cret                                       ; Line 1
          [a]|type = file|s3cret                              ; Line 3
          [a]|type = s3cret                                   ; must be file, passphrase, vault
          [a]|path = s3cret                                   ; type of [a]
          [a]|type = file|path = s3cret|path = s3cret         ; given twice
          [file]|type = file|path = s3cret                    ; already taken
          [a]|type = passphrase|passphrase = s3cret           ; is not one of passphrase-file
          [a]|type = vault|url = http://s3cret.invalid        ; must use https
          [a]|type = vault|url = http://127.0.0.1.s3cret.invalid ; must use https
          [a]|type = vault|url = https://me:s3cret@127.0.0.1  ; must have the form
          [a]|type = vault|url = s3cret word                  ; is not a URL
          [a]|type = vault|url = https://127.0.0.1|token-file = t|key = ../s3cret ; key of [a]
          [a]|type = pkcs11|library = /${s3cret}|pin-file = p ; must not hold
          [a]|type = pkcs11|library = /l|slot = s3cret        ; slot of [a]
          [a]|type = pkcs11|library = /l|slot = 1|slot-index = 1 ; together
          """)
  void mistakeIsNamedAndNoValueIsQuoted(String content, String cause) {
    assertThatThrownBy(() -> providers(content).checkFiles())
        .isInstanceOf(KeyProviderException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void secretInPlaceOfItsFileIsNotQuoted() throws IOException {
    KeyProvider provider =
        providers("[a]|type = passphrase|passphrase-file = s3cret").named("a").orElseThrow();

    assertThatThrownBy(() -> provider.seal(Secret.randomKey(), KeyProvider.Choice.FIRST))
        .hasMessage("The passphrase-file of the master key provider a is missing.");
  }

  @Test
  void hugeFileIsRefused() {
    assertThatThrownBy(() -> providers("#".repeat(70_000)).all()).hasMessageContaining("64 KiB");
  }

  private KeyProviders providers(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("conf"), content.replace('|', '\n'));
    return new KeyProviders(folder.resolve("master.key"), file, KeyProviders.DEFAULT);
  }
}
