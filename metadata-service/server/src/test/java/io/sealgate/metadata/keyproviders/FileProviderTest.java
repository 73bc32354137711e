package io.sealgate.metadata.keyproviders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.keys.Secret;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileProviderTest {
  private final Secret catalogKey = Secret.randomKey();

  @TempDir Path folder;
  private Path file;
  private KeyProvider provider;

  @BeforeEach
  void makeProvider() {
    file = folder.resolve("master.key");
    provider = new FileProvider("file", new KeyFile(file));
  }

  @Test
  void newFileIsOnePrivateLineAndSurvivesAnEditor() throws IOException {
    SealedKey sealed = provider.seal(catalogKey, KeyProvider.Choice.FIRST);
    String line = Files.readString(file);

    assertThat(line).matches("[A-Za-z0-9+/]{43}=\n");
    assertPrivate(file);
    assertThat(folder.toFile().list()).containsExactly("master.key");
    Files.writeString(file, "\uFEFF " + line.strip() + "\t\r\n\r\n");
    assertOpens(sealed);
    Files.writeString(file, "\uFEFF" + line.strip() + "\r\n", StandardCharsets.UTF_16LE);
    assertOpens(sealed);
    assertThat(provider.seal(catalogKey, KeyProvider.Choice.FIRST).fingerprint())
        .isEqualTo(sealed.fingerprint());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "not base64!", "AAAAAAAAAAAAAAAAAAAAAA=="})
  void malformedFileIsRefusedAndKept(String content) throws IOException {
    Files.writeString(file, content);

    assertThatThrownBy(() -> provider.seal(catalogKey, KeyProvider.Choice.FIRST))
        .isInstanceOf(KeyProviderException.class)
        .hasMessageContaining("master key");
    assertThat(file).hasContent(content);
  }

  @Test
  void formerKeysAreSetAsideAndLaterOnesNeverAre() throws IOException {
    SealedKey first = provider.seal(catalogKey, KeyProvider.Choice.FIRST);
    String firstLine = Files.readString(file);
    SealedKey second = provider.seal(catalogKey, new KeyProvider.Choice(true, List.of(first)));
    SealedKey third = provider.seal(catalogKey, new KeyProvider.Choice(true, List.of(first)));

    provider.tidy(first.fingerprint(), Set.of());
    List.of(first, second, third).forEach(this::assertOpens);
    provider.tidy(second.fingerprint(), Set.of(first.fingerprint()));
    provider.tidy(first.fingerprint(), Set.of());
    List.of(second, third).forEach(this::assertOpens);

    Path retired = folder.resolve("master.key.retired-" + first.fingerprint().brief());
    assertThat(retired).hasContent(firstLine);
    assertPrivate(retired);
    assertPrivate(file);
    assertThatThrownBy(() -> provider.open(first))
        .hasMessageContaining("retired master key in " + retired);
  }

  @Test
  void keyThatWasUsedBeforeIsNotTakenAgain() {
    SealedKey first = provider.seal(catalogKey, KeyProvider.Choice.FIRST);

    SealedKey second = provider.seal(catalogKey, new KeyProvider.Choice(false, List.of(first)));

    assertThat(second.fingerprint()).isNotEqualTo(first.fingerprint());
  }

  @Test
  void linkedFileStaysWhereTheLinkPoints() throws IOException {
    Path elsewhere = Files.createDirectory(folder.resolve("stick")).resolve("key");
    Files.writeString(elsewhere, "A".repeat(43) + "=\n");
    Files.createSymbolicLink(file, elsewhere);

    SealedKey made = provider.seal(catalogKey, new KeyProvider.Choice(true, List.of()));
    provider.tidy(made.fingerprint(), Set.of());

    assertOpens(made);
    assertThat(file).isSymbolicLink();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("master.key", "stick");
  }

  @Test
  void linkWhoseKeyWasRetiredNamesItAndGetsNoNewKey() throws IOException {
    Path elsewhere = Files.createDirectory(folder.resolve("stick")).resolve("key");
    Files.writeString(elsewhere, "A".repeat(43) + "=\n");
    Files.createSymbolicLink(file, elsewhere);
    SealedKey sealed = provider.seal(catalogKey, KeyProvider.Choice.FIRST);

    provider.tidy(Fingerprint.of(Secret.randomKey()), Set.of(sealed.fingerprint()));

    assertThatThrownBy(() -> provider.open(sealed))
        .hasMessageContaining("retired master key in " + elsewhere + ".retired-");
    assertThatThrownBy(() -> provider.seal(catalogKey, KeyProvider.Choice.FIRST))
        .hasMessageContaining("link to a missing file");
    assertThat(elsewhere).doesNotExist();
  }

  /** The values were computed with Python's hmac and cryptography modules. */
  @Test
  void storedFormatIsFrozen() throws IOException {
    Files.writeString(file, "MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=\n");
    SealedKey sealed =
        new SealedKey(
            new Fingerprint("ee977faf7fe34b540e6e4a44e77b39b2cf17bf42afe5f2afb65351707737ade3"),
            "",
            ByteString.fromHex(
                "000102030405060708090a0beae09b04516dc4cf0a97929b9f7516c030a59a6c6709"));

    assertThat(provider.open(sealed).revealText()).isEqualTo("hidden");
  }

  private void assertOpens(SealedKey sealed) {
    assertThat(provider.open(sealed).reveal()).isEqualTo(catalogKey.reveal());
  }

  private static void assertPrivate(Path path) throws IOException {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
        .isEqualTo("rw-------");
  }
}
