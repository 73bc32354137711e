package io.sealgate.metadata.keys;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.contract.GetVolumeKeyRequest;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.errors.StartupException;
import io.sealgate.metadata.keys.MasterKey.Purpose;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MasterKeyTest {
  @TempDir Path folder;

  @Test
  void newFileIsOnePrivateLineAndSurvivesAnEditor() throws IOException {
    Path file = folder.resolve("master.key");
    byte[] fingerprint = MasterKeyFile.readOrCreate(file).fingerprint();
    String line = Files.readString(file);

    assertThat(line).matches("[A-Za-z0-9+/]{43}=\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(folder.toFile().list()).containsExactly("master.key");
    Files.writeString(file, "\uFEFF " + line.strip() + "\t\r\n\r\n");
    assertThat(MasterKeyFile.readOrCreate(file).fingerprint()).isEqualTo(fingerprint);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "not base64!", "AAAAAAAAAAAAAAAAAAAAAA=="})
  void malformedFileIsRefusedAndKept(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("master.key"), content);

    assertThatThrownBy(() -> MasterKeyFile.readOrCreate(file))
        .isInstanceOf(StartupException.class)
        .hasMessageContaining("master key");
    assertThat(file).hasContent(content);
  }

  @Test
  void wrappedSecretOpensOnlyInItsOwnPlace() {
    MasterKey key = new LocalMasterKey(Secret.randomKey());
    byte[] wrapped = key.wrap(Purpose.VOLUME_KEY, "one", Secret.ofText("hidden"));

    assertThat(key.unwrap(Purpose.VOLUME_KEY, "one", wrapped).revealText()).isEqualTo("hidden");
    assertThat(key.wrap(Purpose.VOLUME_KEY, "one", Secret.ofText("hidden"))).isNotEqualTo(wrapped);
    assertRefused(key, Purpose.VOLUME_KEY, "two", wrapped);
    assertRefused(key, Purpose.ACCESS_KEY_SECRET, "one", wrapped);
    assertRefused(new LocalMasterKey(Secret.randomKey()), Purpose.VOLUME_KEY, "one", wrapped);
    for (int i = 0; i < wrapped.length; i++) {
      byte[] flipped = wrapped.clone();
      flipped[i] ^= 1;
      assertRefused(key, Purpose.VOLUME_KEY, "one", flipped);
      assertRefused(key, Purpose.VOLUME_KEY, "one", Arrays.copyOf(wrapped, i));
    }
  }

  /** The values were computed with Python's hmac and cryptography modules. */
  @Test
  void storedFormatIsFrozen() {
    MasterKey key = new LocalMasterKey(Secret.ofText("0123456789abcdef0123456789abcdef"));
    byte[] wrapped =
        HexFormat.of()
            .parseHex("000102030405060708090a0beae09b04516d96435c2424eb3de5c6e8fc8d9d9893f7");

    assertThat(HexFormat.of().formatHex(key.fingerprint()))
        .isEqualTo("ee977faf7fe34b540e6e4a44e77b39b2cf17bf42afe5f2afb65351707737ade3");
    assertThat(key.unwrap(Purpose.VOLUME_KEY, "one", wrapped).revealText()).isEqualTo("hidden");
  }

  @Test
  void dumpHoldsNoKeyOrSecretInTheClear() throws IOException {
    Volume volume = SERVICE.newVolume().volume();
    GetVolumeKeyRequest request =
        GetVolumeKeyRequest.newBuilder().setKeyVersion(volume.getKeyVersion()).build();
    List<byte[]> secrets =
        List.of(
            SERVICE.rpc().getVolumeKey(request).getKey().toByteArray(),
            Base64.getDecoder().decode(Files.readString(SITE.masterKeyFile()).strip()),
            SERVICE.ready("secretAccessKey").getBytes(UTF_8),
            SERVICE.ready("token").getBytes(UTF_8));

    String dump = SITE.dump();

    assertThat(dump.contains(HexFormat.of().formatHex(volume.getKeyVersion().toByteArray())))
        .isTrue();
    assertThat(secrets)
        .noneMatch(secret -> dump.contains(new String(secret, UTF_8)))
        .noneMatch(secret -> dump.contains(HexFormat.of().formatHex(secret)))
        .noneMatch(secret -> dump.contains(Base64.getEncoder().encodeToString(secret)));
  }

  private static void assertRefused(MasterKey key, Purpose purpose, String id, byte[] wrapped) {
    assertThatThrownBy(() -> key.unwrap(purpose, id, wrapped))
        .isInstanceOf(IllegalStateException.class);
  }
}
