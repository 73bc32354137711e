package io.sealgate.metadata.keys;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.contract.GetVolumeKeyRequest;
import io.sealgate.contract.Volume;
import io.sealgate.metadata.keyring.CatalogKey;
import io.sealgate.metadata.keyring.Wrapped;
import io.sealgate.metadata.keys.MasterKey.Purpose;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class MasterKeyTest {
  @Test
  void wrappedSecretOpensOnlyInItsOwnPlace() {
    MasterKey key = SERVICE.component(MasterKey.class);
    byte[] wrapped = key.wrap(Purpose.VOLUME_KEY, "one", Secret.ofText("hidden"));

    assertThat(key.unwrap(Purpose.VOLUME_KEY, "one", wrapped).revealText()).isEqualTo("hidden");
    assertThat(key.wrap(Purpose.VOLUME_KEY, "one", Secret.ofText("hidden"))).isNotEqualTo(wrapped);
    assertRefused(key, Purpose.VOLUME_KEY, "two", wrapped);
    assertRefused(key, Purpose.ACCESS_KEY_SECRET, "one", wrapped);
    byte[] relabelled =
        new String(wrapped, ISO_8859_1).replace(":one", ":two").getBytes(ISO_8859_1);
    assertRefused(key, Purpose.VOLUME_KEY, "two", relabelled);
    byte[] foreign = new CatalogKey(Secret.randomKey()).wrap("VOLUME_KEY:one", Secret.randomKey());
    assertRefused(key, Purpose.VOLUME_KEY, "one", foreign);
    for (int i = 0; i < wrapped.length; i++) {
      byte[] flipped = wrapped.clone();
      flipped[i] ^= 1;
      assertRefused(key, Purpose.VOLUME_KEY, "one", flipped);
      assertRefused(key, Purpose.VOLUME_KEY, "one", Arrays.copyOf(wrapped, i));
    }
  }

  /** The value was computed with Python's hmac and cryptography modules. */
  @Test
  void storedFormatIsFrozen() {
    CatalogKey key = new CatalogKey(Secret.ofText("0123456789abcdef0123456789abcdef"));
    Wrapped wrapped =
        Wrapped.parse(
                HexFormat.of()
                    .parseHex(
                        "01ee977faf7fe34b54000e564f4c554d455f4b45593a6f6e65"
                            + "000102030405060708090a0beae09b04516d7f970407c60beae35d0a0135c2d60e57"))
            .orElseThrow();

    assertThat(wrapped.keyId()).isEqualTo(key.id());
    assertThat(wrapped.label()).isEqualTo("VOLUME_KEY:one");
    assertThat(key.unwrap(wrapped).orElseThrow().revealText()).isEqualTo("hidden");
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
