package io.sealgate.it;

import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.direct.FileWriter;
import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Host;
import io.sealgate.it.harness.Person;
import io.sealgate.it.harness.Service;
import io.sealgate.it.harness.Wait;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;

/** What a user can still open with the keys that they kept, after each kind of revoke. */
@ExtendWith(Deployments.class)
class RevocationIT {
  private static final Map<String, String> XTS = Map.of("scheme", "merkle-xts");
  private static final byte[] SMALL = Content.TEXT.bytes(1000, 1);

  private final Deployment gate;

  @TempDir Path folder;

  RevocationIT(Deployment gate) {
    this.gate = gate;
  }

  @Test
  void keptKeysOpenEverythingAfterDropNothingNewAfterLazyAndNothingAfterNow() throws IOException {
    byte[] large = Content.RANDOM.bytes(6 * MIB, 2);
    try (Person owner = new Person(gate, "revoke-owner", folder);
        Person bob = new Person(gate, "revoke-bob", folder);
        Bucket bucket = owner.s3.bucket(owner.createVolume("revoke-objects", XTS));
        Bucket asBob = bob.s3.bucket(bucket.name())) {
      String volume = bucket.name();
      bucket.putInParts("parts", large, 5 * MIB);
      bucket.copy("parts", volume, "copy");
      owner.grant(volume, bob, "read");
      KeyHolder kept = new KeyHolder(gate, bob.keysOf(volume));
      String first = bob.keysOf(volume).names().iterator().next();

      owner.run("revoke", volume, bob.name, "--mode", "drop").succeeded();
      bucket.put("after-drop", SMALL);
      assertRefused(403, "AccessDenied", () -> asBob.get("parts"));
      assertThatThrownBy(() -> bob.get(volume, "parts")).hasMessageContaining("no access");
      assertThat(kept.opens(volume, "after-drop", SMALL)).isTrue();

      owner.grant(volume, bob, "read");
      String publicKey = "/users/" + bob.name + "/public-key";
      bob.api.delete(publicKey);
      assertThat(
              owner
                  .run("revoke", volume, bob.name, "--json")
                  .succeeded()
                  .json()
                  .get("mode")
                  .asString())
          .isEqualTo("lazy");
      bob.api.put(publicKey, Map.of("publicKey", bob.identity.certificate().armoured()));
      bucket.put("after-lazy", SMALL);
      assertThat(kept.opens(volume, "after-lazy", SMALL)).isFalse();
      assertThat(kept.opens(volume, "parts", large)).isTrue();
      assertThat(protectedBytes(volume))
          .containsExactly(2L * large.length + SMALL.length, (long) SMALL.length);
      owner.run("key", "destroy", volume, first).failedNaming("in use");

      owner.grant(volume, bob, "read");
      kept = new KeyHolder(gate, bob.keysOf(volume));
      List<Path> oldBlobs = gate.blobsOf(volume, "parts");
      owner.run("revoke", volume, bob.name, "--mode", "now", "--wait").succeeded();
      Map<String, byte[]> files =
          Map.of("parts", large, "copy", large, "after-drop", SMALL, "after-lazy", SMALL);
      KeyHolder newest = new KeyHolder(gate, owner.keysOf(volume)).without(kept);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        assertThat(kept.opens(volume, file.getKey(), file.getValue())).isFalse();
        assertThat(newest.opens(volume, file.getKey(), file.getValue())).isTrue();
      }
      assertThat(protectedBytes(volume))
          .containsExactly(0L, 0L, 2L * large.length + 2L * SMALL.length);
      owner.run("key", "destroy", volume, first).succeeded();
      assertThat(owner.keysOf(volume).names()).hasSize(2).doesNotContain(first);
      gate.admin().dropCheckpoints();
      Garbage.awaitFreed(oldBlobs);
      files.forEach(bucket::assertHolds);
    }
  }

  @Test
  void anUploadUnderWayGoesOnUnderTheNewKey() {
    String volume = gate.admin().createVolume("revoke-midway", "merkle");
    byte[] content = Content.RANDOM.bytes(24 * MIB, 3);
    InputStream rotating =
        new ByteArrayInputStream(content) {
          private boolean rotated;

          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            // Far enough for the gateway to have sealed some, whatever the sockets hold.
            if (pos >= 20 * MIB && !rotated) {
              rotated = true;
              gate.admin().post("/volumes/" + volume + "/keys/rotate", Map.of());
            }
            return super.read(into, offset, length);
          }
        };
    try (Bucket bucket = gate.endpoint().bucket(volume)) {
      bucket
          .s3()
          .putObject(
              request -> request.bucket(volume).key("key"),
              RequestBody.fromInputStream(rotating, content.length));

      bucket.assertHolds("key", content);
      List<Long> bytes = protectedBytes(volume);
      assertThat(bytes.getFirst()).isBetween(1L, 21L * MIB);
      assertThat(bytes.getLast()).isEqualTo(content.length - bytes.getFirst());
    }
  }

  @Test
  void anOpenDirectWriterSendsNothingMoreUnderTheOldKey() throws IOException {
    try (Person ada = new Person(gate, "revoke-writer", folder)) {
      String volume = ada.createVolume("revoke-direct", XTS);
      ada.direct(client -> {
        try (FileWriter writer = client.writer(volume)) {
          ada.api.post("/volumes/" + volume + "/keys/rotate", Map.of());
          writer.delete("absent");
          InputStream content = new ByteArrayInputStream(new byte[MIB]);

          assertThatThrownBy(() -> writer.put("key", content)).hasMessageContaining("new key");

          return assertThat(content.available()).isPositive();
        }
      });
    }
  }

  @Test
  void aDamagedSnapshotIsNamedAndTheNextIsStillCopied() throws IOException {
    Disk disk = Disk.create(gate, "revoke-damaged", MIB);
    String path = "/volumes/" + disk.name();
    disk.io("write -P 1 0 1M");
    Path data = disk.blobs().getFirst();
    gate.admin().post(path + "/snapshots", Map.of("name", "hurt"));
    disk.io("write -P 2 0 1M");
    gate.admin().post(path + "/snapshots", Map.of("name", "sound"));
    Files.write(data, new byte[64 * KIB], StandardOpenOption.WRITE);

    Command rotation = gate.sealgate("key", "rotate", disk.name(), "--mode", "now", "--wait");

    assertThat(rotation.status()).isEqualTo(1);
    assertThat(rotation.err()).contains("1 MiB failed verification");
    assertThat(disk.events())
        .isNotEmpty()
        .allMatch(event -> event.get("cause").asString().startsWith("in the snapshot hurt"));
    gate.admin().delete(path + "/snapshots/hurt");
    Wait.until(
        "the old key is free",
        () -> !gate.admin().get(path + "/keys").get(0).get("inUse").asBoolean());
    gate.admin().post(path + "/snapshots/sound/restore", Map.of());
    disk.io("read -P 2 0 1M");
  }

  @Test
  @Tag("full")
  void nowEndsALoginAndTakesADiskAndItsSnapshotsThroughACrash() throws IOException {
    int size = 24 * MIB;
    try (Person owner = new Person(gate, "revoke-host", folder);
        Person bob = new Person(gate, "revoke-guest", folder)) {
      Disk disk =
          Disk.create(
              gate,
              "revoke-disk",
              size,
              Map.of("owner", owner.name, "writerAuthentication", "signed", "writeBack", true));
      String path = "/volumes/" + disk.name();
      owner.grant(disk.name(), bob, "write");
      KeyHolder kept = new KeyHolder(gate, bob.keysOf(disk.name()));
      Disk.Access asBob = disk.accessOf(bob.name);
      byte[] content = new byte[size];
      Map<String, byte[]> states = new LinkedHashMap<>();
      try (Host own = Host.logIn(disk.access(), "own");
          Host guest = Host.logIn(asBob, "guest")) {
        for (String snapshot : List.of("one", "two")) {
          for (int at = states.size() * MIB; at < 22 * MIB; at += (1 + 4 * states.size()) * MIB) {
            write(guest, content, at, MIB - 4 * KIB, at + states.size());
          }
          guest.flush().good();
          owner.api.post(path + "/snapshots", Map.of("name", snapshot));
          states.put(snapshot, content.clone());
        }
        assertThat(kept.opensDisk(disk.name(), "one", states.get("one"))).isTrue();
        write(own, content, 23 * MIB, 4 * KIB, 7);
        owner.api.patch(path, Map.of("rewriteBytesPerSecond", 8 * MIB));

        owner.api.delete(path + "/grants/users/" + bob.name + "?mode=now");

        assertThatThrownBy(() -> guest.read(0, 512)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> Host.logIn(asBob, "guest"))
            .isInstanceOf(Host.RefusedException.class);
        write(own, content, 5 * MIB, 8 * KIB, 8);
        own.logOut();
      }
      states.put("", content);
      Wait.until(
          "a snapshot is being copied",
          () -> owner.api.get(path + "/rewrite").get("doneBytes").asLong() > 26 * MIB);
      assertThat(gate.admin().get("/volumes").findValuesAsString("kind")).doesNotContain("copy");
      gate.signal(Service.GATEWAY, "KILL");
      owner.api.patch(path, Map.of("rewriteBytesPerSecond", 0));
      owner.run("rewrite", "show", disk.name(), "--wait").succeeded();

      KeyHolder newest = new KeyHolder(gate, owner.keysOf(disk.name())).without(kept);
      states.forEach((snapshot, bytes) -> {
        assertThat(kept.opensDisk(disk.name(), snapshot, bytes)).as(snapshot).isFalse();
        assertThat(newest.opensDisk(disk.name(), snapshot, bytes)).as(snapshot).isTrue();
      });
      owner.api.delete(path + "/keys/" + owner.api.get(path + "/keys").get(0).get("id").asString());
      owner.api.post(path + "/snapshots/one/restore", Map.of());
      owner.api.delete(path + "/snapshots/one");
      owner.api.delete(path + "/snapshots/two");
      gate.admin().dropCheckpoints();
      try (Bucket scratch = gate.endpoint().bucket("revoke-scratch").create()) {
        Garbage.awaitCollection(gate, scratch);
      }
      disk.assertHolds(Files.write(folder.resolve("one.img"), states.get("one")));
      assertThat(disk.events()).isEmpty();
    }
  }

  @Test
  @Tag("full")
  void aReaderOfADiskCannotWriteAndEachLoginEndsWithItsRight() throws IOException {
    try (Person bob = new Person(gate, "revoke-reader", folder)) {
      Disk disk = Disk.create(gate, "revoke-shared", MIB);
      String grant = "/volumes/" + disk.name() + "/grants/users/" + bob.name;
      gate.sealgate("grant", disk.name(), bob.name, "read").failedNaming("merkle-xts");
      gate.json("grant", disk.name(), bob.name, "read", "--gateway-only");
      Disk.Access first = disk.accessOf(bob.name);
      assertThat(bob.api.get("/volumes/" + disk.name()).get("chap").get("secret").asString())
          .isEqualTo(first.secret())
          .isNotEqualTo(disk.access().secret());
      disk.io("write -P 7 0 4k");

      try (Host reader = Host.logIn(first, "reader")) {
        assertThat(reader.read(0, 512).good()).containsOnly(7);
        assertThat(reader.write(0, new byte[512]).status()).isEqualTo(2);
        bob.run("chap", "renew", disk.name(), bob.name).succeeded();
        assertThatThrownBy(() -> reader.read(0, 512)).isInstanceOf(IOException.class);
      }
      assertThatThrownBy(() -> Host.logIn(first, "reader"))
          .isInstanceOf(Host.RefusedException.class);

      gate.admin().put(grant, Map.of("access", "write"));
      try (Host writer = Host.logIn(disk.accessOf(bob.name), "writer")) {
        writer.write(4096, new byte[512]).good();
        gate.signal(Service.GATEWAY, "STOP");
        try {
          gate.admin().delete(grant);
        } finally {
          gate.signal(Service.GATEWAY, "CONT");
        }
        assertThatThrownBy(() -> writer.read(0, 512)).isInstanceOf(IOException.class);
      }
      assertThat(gate.admin().get("/audit?action=login.iscsi&actor=" + bob.name)).hasSize(2);
      disk.io("read -P 7 0 4k");
    }
  }

  @Test
  void aKeyIsRotatedWhenItIsDue() {
    String volume = gate.admin().createVolume("revoke-scheduled", "merkle");
    try (Bucket bucket = gate.endpoint().bucket(volume)) {
      bucket.put("key", SMALL);
      assertThat(
              gate.json("key", "schedule", volume, "--every", "90d", "--mode", "now")
                  .get("everySeconds")
                  .asLong())
          .isEqualTo(90 * 86_400);

      gate.update("UPDATE key_schedules SET due_at = now()");

      Wait.untilAsserted(
          () -> assertThat(protectedBytes(volume)).containsExactly(0L, (long) SMALL.length));
      bucket.assertHolds("key", SMALL);
      assertThat(gate.json("key", "schedule", volume, "--off")).isEmpty();
    }
  }

  private static void write(Host host, byte[] disk, int offset, int length, long seed)
      throws IOException {
    byte[] bytes = Content.RANDOM.bytes(length, seed);
    System.arraycopy(bytes, 0, disk, offset, length);
    for (int at = 0; at < length; at += 8 * KIB) {
      host.write(offset + at, Arrays.copyOfRange(bytes, at, Math.min(length, at + 8 * KIB))).good();
    }
  }

  private List<Long> protectedBytes(String volume) {
    return gate.admin()
        .get("/volumes/" + volume + "/keys")
        .valueStream()
        .map(key -> key.get("protectedBytes").asLong())
        .toList();
  }
}
