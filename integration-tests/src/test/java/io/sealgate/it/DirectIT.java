package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Failures.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Person;
import io.sealgate.it.harness.SoftHsm;
import io.sealgate.it.harness.Wait;
import io.sealgate.sharing.KeyBundle;
import io.sealgate.sharing.pgp.Gpg;
import io.sealgate.sharing.pgp.PgpCertificate;
import io.sealgate.sharing.pgp.PrivateKeyFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bouncycastle.bcpg.PublicSubkeyPacket;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPUtil;
import org.bouncycastle.openpgp.bc.BcPGPPublicKeyRing;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Direct clients beside gateways, and GnuPG's view of the keys. */
@ExtendWith(Deployments.class)
class DirectIT {
  private static final byte[] SMALL = Content.TEXT.bytes(1000, 1);
  private static final byte[] LARGE = Content.RANDOM.bytes(5 * MIB + 70 * KIB + 3, 2);

  private final Deployment gate;

  @TempDir Path folder;

  DirectIT(Deployment gate) {
    this.gate = gate;
  }

  @ParameterizedTest
  @CsvSource({
    "hmac, merkle",
    "hmac, entropy",
    "hmac, compress",
    "signed-lazy, merkle-xts",
    "signed, merkle-xts"
  })
  void eachSideReadsWhatTheOtherWroteAlsoAfterARewrite(String mode, String scheme)
      throws IOException {
    String name = "direct-" + mode + "-" + scheme;
    Map<String, byte[]> files =
        Map.of("empty", new byte[0], "a b+c/ü?&=%2F", SMALL, "large", LARGE);
    try (Person ada = new Person(gate, name, folder);
        Bucket bucket =
            ada.s3.bucket(
                ada.createVolume(name, Map.of("scheme", scheme, "writerAuthentication", mode)))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        ada.put(name, "direct/" + file.getKey(), file.getValue());
        bucket.put("s3/" + file.getKey(), file.getValue());
      }
      bucket.putInParts("parts", LARGE, 5 * MIB);
      bucket.copy("direct/large", name, "copy");
      assertThat(etag(bucket, "direct/large")).isEqualTo(etag(bucket, "s3/large"));

      for (int pass = 0; pass < 2; pass++) {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
          bucket.assertHolds("direct/" + file.getKey(), file.getValue());
          assertThat(ada.get(name, "s3/" + file.getKey())).isEqualTo(file.getValue());
        }
        assertThat(ada.get(name, "parts")).isEqualTo(LARGE);
        assertThat(ada.get(name, "copy")).isEqualTo(LARGE);
        if (pass == 0) {
          rekey(name);
        }
      }
      assertThat(gate.admin().events(name)).isEmpty();
    }
  }

  @Test
  @Tag("full")
  void anEndToEndFileDoesNotSayHowRandomItLooks() throws IOException {
    // An update fails unless a row matches.
    String oneMatches =
        "UPDATE objects o SET random_bytes = o.random_bytes FROM volumes v WHERE v.id = o.volume_id AND v.name = ? AND ";
    try (Person ada = new Person(gate, "direct-quiet", folder)) {
      ada.run("volume", "create", "direct-quiet", "--end-to-end").succeeded();
      ada.createVolume("direct-told", Map.of("scheme", "merkle"));
      ada.put("direct-quiet", "large", LARGE);
      ada.put("direct-told", "large", LARGE);

      gate.update(oneMatches + "o.assessed_bytes = 0 AND o.random_bytes = 0", "direct-quiet");
      gate.update(oneMatches + "o.random_bytes > 0", "direct-told");
    }
  }

  @Test
  @Tag("full")
  void gpgOpensItsUsersKeysAndVerifiesTheKeyObjectAndAFileGrantOpensOneFile() throws IOException {
    try (Gpg gpg = new Gpg();
        Person owner = new Person(gate, "direct-owner", folder);
        Person bob = new Person(gate, "direct-bob", folder);
        Bucket bucket =
            owner.s3.bucket(owner.createVolume("direct-gpg", Map.of("scheme", "merkle-xts")));
        Bucket asBob = bob.s3.bucket(bucket.name())) {
      String volume = bucket.name();
      String fingerprint = gpg.generate("bob", "ed25519", "cv25519");
      bob.run("public-key", "set", bob.name, file("bob.gpg", gpg.export("--export", fingerprint)))
          .succeeded();
      String key = file("bob.key", gpg.export("--export-secret-keys", fingerprint));
      String passphrase = file("passphrase", (Gpg.PASSPHRASE + "\r\n").getBytes(UTF_8));
      bucket.putInParts("shared", LARGE, 5 * MIB);
      bucket.put("other", SMALL);

      owner.run("grant", volume, bob.name, "read", "--file", "shared").succeeded();
      Path out = folder.resolve("out");
      for (int pass = 0; pass < 2; pass++) {
        bob.run(
                "direct",
                "get",
                volume,
                "shared",
                out.toString(),
                "--key",
                key,
                "--passphrase-file",
                passphrase)
            .succeeded();
        assertThat(out).hasBinaryContent(LARGE);
        Files.delete(out);
        if (pass == 0) {
          rekey(volume);
        }
      }
      bob.run(
              "direct",
              "get",
              volume,
              "other",
              out.toString(),
              "--key",
              key,
              "--passphrase-file",
              passphrase)
          .failedNaming("no access");
      assertThat(out).doesNotExist();
      assertThat(
              bob.run("direct", "ls", volume, "--json")
                  .succeeded()
                  .json()
                  .findValuesAsString("key"))
          .containsExactly("shared");
      asBob.assertHolds("shared", LARGE);
      assertRefused(403, "AccessDenied", () -> asBob.get("other"));
      assertRefused(403, "AccessDenied", asBob::keys);
      assertRefused(403, "AccessDenied", () -> asBob.put("shared", SMALL));
      String wrapped =
          bob.api.get("/volumes/" + volume + "/file?key=shared").get("wrappedKeys").asString();
      String epochKey = keysIn(gpg, wrapped, volume).strip();
      assertThat(epochKey).matches("[0-9a-f]{32}:[0-9a-f]{32} [0-9a-f]{64}");
      KeyBundle triedOnOthers =
          new KeyBundle()
              .put(epochKey.substring(0, 32), HexFormat.of().parseHex(epochKey.substring(66)));
      assertThat(new KeyHolder(gate, triedOnOthers).opens(volume, "other", SMALL)).isFalse();
      assertThat(owner.keysOf(volume).text()).doesNotContain(epochKey.substring(66));

      owner.grant(volume, bob, "read");
      bob.run("key", "object", volume, "--out", out.toString()).succeeded();
      gpg.run(bob.run("key", "signer").succeeded().out().getBytes(UTF_8), "--import");
      JsonNode object = JsonMapper.shared().readTree(gpg.run(Files.readAllBytes(out), "--decrypt"));
      assertThat(gpg.messages()).contains("Good signature from \"Sealgate deployment");
      JsonNode his =
          object
              .get("principals")
              .valueStream()
              .filter(each -> each.get("user").asString().equals(bob.name))
              .findAny()
              .orElseThrow();
      assertThat(keysIn(gpg, his.get("wrapped").asString(), volume))
          .isEqualTo(owner.keysOf(volume).text());
    }
  }

  @Test
  @Tag("full")
  void onlyItsPrincipalsReadAnEndToEndVolume() throws IOException {
    String volume = "direct-e2e";
    try (Person ada = new Person(gate, "direct-ada", folder);
        Person cy = new Person(gate, "direct-cy", folder);
        Person di = new Person(gate, "direct-di", folder);
        Bucket asAdmin = gate.endpoint().bucket(volume)) {
      ada.run("volume", "create", volume, "--end-to-end", "--writer-auth", "signed").succeeded();
      ada.run("direct", "put", volume, "large", file("large", LARGE)).succeeded();
      ada.put(volume, "small", SMALL);

      assertThat(asAdmin.keys()).containsExactly("large", "small");
      assertThatThrownBy(() -> asAdmin.get("small")).hasMessageContaining("end-to-end");
      assertThatThrownBy(() -> asAdmin.put("new", SMALL)).hasMessageContaining("end-to-end");
      assertThatThrownBy(() ->
              asAdmin.copy("small", gate.admin().createVolume("direct-plain", "merkle"), "copy"))
          .hasMessageContaining("end-to-end");
      gate.sealgate("volume", "set", volume, "--block-size", "4KiB").failedNaming("end-to-end");
      gate.update(
          "UPDATE volume_keys SET closed = closed FROM volumes v WHERE v.id = volume_id AND name = ? AND wrapped_key IS NULL",
          volume);

      ada.run("grant", volume, cy.name, "write").failedNaming(cy.fingerprint());
      ada.run("grant", volume, cy.name, "write", "--trust", cy.fingerprint()).succeeded();
      ada.run("grant", volume, di.name, "read", "--file", "small", "--trust", di.fingerprint())
          .succeeded();
      cy.put(volume, "by-cy", SMALL);
      assertThat(cy.get(volume, "large")).isEqualTo(LARGE);
      assertThat(di.get(volume, "small")).isEqualTo(SMALL);
      assertThatThrownBy(() -> di.get(volume, "large")).hasMessageContaining("no access");
      ada.run("revoke", volume, ada.name).failedNaming("owner cannot be removed");
      ada.run("public-key", "remove", ada.name).failedNaming(volume);
      KeyHolder kept = new KeyHolder(gate, cy.keysOf(volume));
      String first = cy.keysOf(volume).names().iterator().next();

      ada.run("revoke", volume, cy.name, "--mode", "now").succeeded();

      assertThatThrownBy(() -> cy.get(volume, "large")).hasMessageContaining("no access");
      assertThat(kept.opens(volume, "large", LARGE) || kept.opens(volume, "by-cy", SMALL))
          .isFalse();
      ada.run("key", "destroy", volume, first).succeeded();
      assertThat(ada.keysOf(volume).names()).hasSize(1);
      assertThat(ada.get(volume, "by-cy")).isEqualTo(SMALL);
      assertThat(di.get(volume, "small")).isEqualTo(SMALL);
      ada.put(volume, "small", LARGE);
      assertThat(di.get(volume, "small")).isEqualTo(LARGE);

      Path blob = gate.blobsOf(volume, "large").getFirst();
      Files.write(blob, new byte[100], StandardOpenOption.WRITE);
      Command scrub = ada.run("direct", "scrub", volume, "--json");
      assertThat(scrub.status()).isEqualTo(1);
      assertThat(scrub.out()).containsPattern("\"damaged\" : \\[ \"large\" ]");
      assertThat(gate.admin().damagedKeys(volume)).containsExactly("large");
    }
  }

  @Test
  void whatWouldLetAReaderForgeIsRefused() throws IOException {
    try (Person ada = new Person(gate, "direct-strict", folder);
        Person bob = new Person(gate, "direct-reader", folder)) {
      ada.run("volume", "create", "direct-never", "--writer-auth", "signed", "--scheme", "merkle")
          .failedNaming("can forge");
      ada.run(
              "volume",
              "set",
              ada.createVolume("direct-signed", Map.of("writerAuthentication", "signed-lazy")),
              "--scheme",
              "entropy")
          .failedNaming("can forge");
      String volume = ada.createVolume("direct-changing", Map.of());
      String path = "/volumes/" + volume;
      ada.put(volume, "old", SMALL);

      ada.api.put(
          path + "/grants/users/" + bob.name, Map.of("access", "read", "gatewayOnly", true));
      assertThatThrownBy(() -> bob.get(volume, "old")).hasMessageContaining("No key");
      assertThatThrownBy(() -> ada.grant(volume, bob, "read"))
          .hasMessageContaining("needs merkle-xts");
      ada.api.patch(path, Map.of("scheme", "merkle-xts"));
      assertThatThrownBy(() -> ada.grant(volume, bob, "read")).hasMessageContaining("key rotate");
      rekey(volume);
      ada.grant(volume, bob, "read");

      assertThat(bob.keysOf(volume).names()).hasSize(1);
      assertThat(bob.get(volume, "old")).isEqualTo(SMALL);
      assertThatThrownBy(() -> bob.put(volume, "old", SMALL)).hasMessageContaining("may not write");
      ada.api.delete(path + "/grants/users/" + bob.name + "?mode=drop");
      assertThatThrownBy(() -> ada.api.patch(path, Map.of("scheme", "merkle")))
          .hasMessageContaining("can forge");
      ada.api.post(path + "/keys/rotate", Map.of());
      ada.api.patch(path, Map.of("scheme", "merkle"));
    }
  }

  @Test
  @Tag("full")
  void aKeyOnATokenSignsAndOpens() throws IOException {
    SoftHsm hsm = new SoftHsm(folder);
    try (Person ada = new Person(gate, "direct-token", folder)) {
      List<String> token =
          List.of(
              "--pkcs11",
              SoftHsm.library(),
              "--passphrase-file",
              file("pin", SoftHsm.PIN.getBytes(UTF_8)));
      Path out = folder.resolve("out");
      ada.api.delete("/users/" + ada.name + "/public-key");

      for (List<String> words :
          List.of(
              List.of("public-key", "make", ada.name),
              List.of(
                  "volume", "create", "direct-token", "--end-to-end", "--writer-auth", "signed"),
              List.of("direct", "put", "direct-token", "key", file("in", LARGE)),
              List.of("direct", "get", "direct-token", "key", out.toString()))) {
        ada.run(
                hsm.environment(),
                Stream.concat(words.stream(), token.stream()).toArray(String[]::new))
            .succeeded();
      }

      assertThat(out).hasBinaryContent(LARGE);
      ada.run(
              hsm.environment(),
              "direct",
              "scrub",
              "direct-token",
              "--pkcs11",
              SoftHsm.library(),
              "--passphrase-file",
              file("guess", "0000".getBytes(UTF_8)))
          .failedNaming("PIN");
      gate.update(
          "UPDATE public_keys SET certificate = ? WHERE user_name = ?",
          withAsSubkey(
              ada.api.get("/users/" + ada.name + "/public-key").get("publicKey").asString()),
          ada.name);
      ada.run(
              hsm.environment(),
              Stream.concat(Stream.of("direct", "scrub", "direct-token"), token.stream())
                  .toArray(String[]::new))
          .failedNaming("primary key");
    }
  }

  private static String keysIn(Gpg gpg, String wrapped, String volume) {
    String text = new String(gpg.run(wrapped.getBytes(UTF_8), "--decrypt"), UTF_8);
    assertThat(text.lines().findFirst().orElseThrow())
        .matches("# [0-9a-f-]{36} [0-9]+ service hmac " + volume);
    return text.substring(text.indexOf('\n') + 1);
  }

  /** Someone else's certificate, with the primary key of {@code own} as a subkey. */
  private static String withAsSubkey(String own) throws IOException {
    PGPPublicKey key =
        new BcPGPPublicKeyRing(
                PGPUtil.getDecoderStream(new ByteArrayInputStream(own.getBytes(UTF_8))))
            .getPublicKey();
    ByteArrayOutputStream packets = new ByteArrayOutputStream();
    PGPUtil.getDecoderStream(
            new ByteArrayInputStream(
                PrivateKeyFile.generate("eve").certificate().armoured().getBytes(UTF_8)))
        .transferTo(packets);
    packets.write(
        new PublicSubkeyPacket(
                4, key.getAlgorithm(), key.getCreationTime(), key.getPublicKeyPacket().getKey())
            .getEncoded());
    return PgpCertificate.offered(packets.toByteArray()).armoured();
  }

  private void rekey(String volume) {
    gate.admin().post("/volumes/" + volume + "/keys/rotate", Map.of("mode", "now"));
    Wait.until(
        "the rewrite is done",
        () ->
            gate.admin()
                .get("/volumes/" + volume + "/rewrite")
                .get("state")
                .asString()
                .equals("done"));
    assertThat(gate.admin().get("/volumes/" + volume + "/keys").get(0).get("inUse").asBoolean())
        .isFalse();
  }

  private static String etag(Bucket bucket, String key) {
    return bucket.s3().headObject(request -> request.bucket(bucket.name()).key(key)).eTag();
  }

  private String file(String name, byte[] content) throws IOException {
    return Files.write(folder.resolve(name), content).toString();
  }
}
