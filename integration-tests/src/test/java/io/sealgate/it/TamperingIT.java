package io.sealgate.it;

import static io.sealgate.it.harness.Admin.SCHEMES;
import static io.sealgate.it.harness.Content.BLOCK;
import static io.sealgate.it.harness.Content.MIB;
import static io.sealgate.it.harness.Failures.assertFailsVerification;
import static io.sealgate.it.harness.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Client;
import io.sealgate.it.harness.Command;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Whatever is done to the backend, a read gives the latest bytes or fails with an event. Each
 * scheme has a volume of its name, and each case has new objects.
 */
@ExtendWith(Deployments.class)
class TamperingIT {
  private static final int SIZE = 20 * BLOCK + 777;

  /** Late enough for the reply to be under way. A blob starts with its sealed blocks. */
  private static final int HURT_AT = 16 * BLOCK;

  private static final byte[] BYSTANDER = Content.TEXT.bytes(3 * BLOCK + 1, 0);

  @TempDir static Path temporary;
  private static Deployment deployment;

  enum Edit {
    FLIPPED_BIT,
    FLIPPED_BIT_IN_FIRST_BLOCK,
    FLIPPED_BIT_IN_SHORT_LAST_BLOCK,
    FLIPPED_BIT_IN_INDEX_PAGE,
    ZEROED_RANGE,
    ZEROED_BLOCK,
    SWAPPED_BLOCKS,
    TRUNCATED_AT_A_BLOCK,
    TRUNCATED_BY_ONE_BYTE;

    byte[] applyTo(byte[] original) {
      byte[] blob = original.clone();
      switch (this) {
        case FLIPPED_BIT -> blob[HURT_AT + BLOCK - 100] ^= 1;
        case FLIPPED_BIT_IN_FIRST_BLOCK -> blob[0] ^= 1;
        case FLIPPED_BIT_IN_SHORT_LAST_BLOCK -> blob[SIZE - 1] ^= 1;
        case FLIPPED_BIT_IN_INDEX_PAGE -> blob[blob.length - 1] ^= 1;
        case ZEROED_RANGE -> Arrays.fill(blob, HURT_AT + 4096, HURT_AT + 8192, (byte) 0);
        case ZEROED_BLOCK -> Arrays.fill(blob, HURT_AT, HURT_AT + BLOCK, (byte) 0);
        case SWAPPED_BLOCKS -> {
          System.arraycopy(original, HURT_AT, blob, HURT_AT + BLOCK, BLOCK);
          System.arraycopy(original, HURT_AT + BLOCK, blob, HURT_AT, BLOCK);
        }
        case TRUNCATED_AT_A_BLOCK -> blob = Arrays.copyOf(blob, HURT_AT);
        case TRUNCATED_BY_ONE_BYTE -> blob = Arrays.copyOf(blob, blob.length - 1);
      }
      return blob;
    }
  }

  @BeforeAll
  static void start() {
    deployment = new Deployment(temporary);
    deployment.start();
    for (String scheme : SCHEMES) {
      deployment.admin().createVolume(scheme, scheme);
      try (Bucket bucket = deployment.endpoint().bucket(scheme)) {
        bucket.put("bystander", BYSTANDER);
      }
    }
  }

  @AfterAll
  static void stop() {
    deployment.close();
  }

  static Stream<Arguments> schemesAndContents() {
    return SCHEMES.stream()
        .flatMap(scheme -> Stream.of(Content.values()).map(kind -> Arguments.of(scheme, kind)));
  }

  static Stream<Arguments> edits() {
    return schemesAndContents()
        .map(Arguments::get)
        .flatMap(pair -> Stream.of(Edit.values()).map(e -> Arguments.of(pair[0], pair[1], e)));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void editedBlobFailsUntilItIsPutBack(String scheme, Content kind, Edit edit) throws IOException {
    try (Bucket bucket = deployment.endpoint().bucket(scheme)) {
      String key = edit + "/" + kind;
      byte[] content = kind.bytes(SIZE, key.hashCode());
      Path blob = put(bucket, key, content);
      // Whatever this read leaves in the gateway's caches must not hide the damage.
      bucket.assertHolds(key, content);
      byte[] original = Files.readAllBytes(blob);

      Files.write(blob, edit.applyTo(original));
      assertCaught(bucket, key, content);

      Files.write(blob, original);
      bucket.assertHolds(key, content);
    }
  }

  @ParameterizedTest
  @MethodSource("schemesAndContents")
  void swappedBlobsFailBothObjects(String scheme, Content kind) throws IOException {
    try (Bucket bucket = deployment.endpoint().bucket(scheme)) {
      Path first = put(bucket, "swapped/first/" + kind, kind.bytes(SIZE, 1));
      Path second = put(bucket, "swapped/second/" + kind, kind.bytes(SIZE, 2));

      byte[] firstBytes = Files.readAllBytes(first);
      Files.write(first, Files.readAllBytes(second));
      Files.write(second, firstBytes);

      assertCaught(bucket, "swapped/first/" + kind, kind.bytes(SIZE, 1));
      assertCaught(bucket, "swapped/second/" + kind, kind.bytes(SIZE, 2));
    }
  }

  @ParameterizedTest
  @MethodSource("schemesAndContents")
  void deletedBlobIsDamageAndNotAMissingKey(String scheme, Content kind) throws IOException {
    try (Bucket bucket = deployment.endpoint().bucket(scheme)) {
      Files.delete(put(bucket, "deleted/" + kind, kind.bytes(SIZE, 3)));
      assertCaught(bucket, "deleted/" + kind, kind.bytes(SIZE, 3));
    }
  }

  @ParameterizedTest
  @MethodSource("schemesAndContents")
  void olderVersionIsNotTakenForTheLatest(String scheme, Content kind) throws IOException {
    try (Bucket bucket = deployment.endpoint().bucket(scheme)) {
      for (int size : List.of(1, BLOCK, SIZE)) {
        String key = "replayed/" + kind + "/" + size;
        byte[] older = Files.readAllBytes(put(bucket, key, kind.bytes(size, 4)));
        Files.write(put(bucket, key, kind.bytes(size, 5)), older);
        assertCaught(bucket, key, kind.bytes(size, 5));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("schemesAndContents")
  void everyBlobOfAMultipartObjectIsChecked(String scheme, Content kind) throws IOException {
    try (Bucket bucket = deployment.endpoint().bucket(scheme)) {
      String key = "parts/" + kind;
      byte[] content = kind.bytes(5 * MIB + SIZE, 6);
      List<Path> blobs =
          deployment.blobsAddedBy(() -> bucket.putInParts(key, content, 5 * MIB + 1));
      assertThat(blobs).as("two parts and their list").hasSize(3);
      for (Path blob : blobs) {
        byte[] original = Files.readAllBytes(blob);
        Files.write(blob, Edit.FLIPPED_BIT_IN_FIRST_BLOCK.applyTo(original));
        assertCaught(bucket, key, content);
        Files.write(blob, original);
      }
    }
  }

  /** The aws command line never asks for all of a large object, only for ranges of 8 MiB. */
  @Test
  void downloadInRangesNoticesDamageThatTheCachesCouldHide() throws IOException {
    byte[] content = Content.RANDOM.bytes(24 * MIB, 11);
    try (Bucket bucket = deployment.endpoint().bucket("merkle")) {
      Path blob = put(bucket, "ranges/page", content);
      Path partList =
          deployment
              .blobsAddedBy(() -> bucket.putInParts("ranges/list", content, 8 * MIB, 16 * MIB))
              .getLast();
      bucket.assertHoldsRange("ranges/page", content, 0, 10);
      bucket.assertHoldsRange("ranges/list", content, 0, 10);

      Files.write(blob, Edit.FLIPPED_BIT_IN_INDEX_PAGE.applyTo(Files.readAllBytes(blob)));
      Files.delete(partList);
    }

    Client.Session session =
        new Client.Session(deployment.endpoint(), temporary.resolve("home"), null);
    for (String key : List.of("ranges/page", "ranges/list")) {
      Path copy = temporary.resolve("download");
      Command download =
          Client.AWS.attempt(session, "s3", "cp", "s3://merkle/" + key, copy.toString());
      assertThat(download.status()).as("exit status for %s", key).isNotZero();
      assertThat(copy).doesNotExist();
      assertThat(deployment.admin().damagedKeys("merkle")).contains(key);
    }
  }

  @Test
  void rollbackOfBackendAndIndexTogetherIsCaught() {
    Path oldBackend = temporary.resolve("old-backend");
    Path oldIndex = temporary.resolve("old-index");
    forEachVolumeAndContent((bucket, kind) -> {
      bucket.put("rollback/overwritten/" + kind, kind.bytes(SIZE, 7));
      bucket.assertHoldsRange("rollback/overwritten/" + kind, kind.bytes(SIZE, 7), 9, 99);
    });
    deployment.restart(() -> {
      Folders.replace(oldBackend, deployment.backend());
      Folders.replace(oldIndex, deployment.index());
    });
    forEachVolumeAndContent((bucket, kind) -> {
      bucket.put("rollback/overwritten/" + kind, kind.bytes(SIZE, 8));
      bucket.put("rollback/new/" + kind, kind.bytes(100, 9));
    });

    deployment.restart(() -> {
      Folders.replace(deployment.backend(), oldBackend);
      Folders.replace(deployment.index(), oldIndex);
    });

    forEachVolumeAndContent((bucket, kind) -> {
      assertCaught(bucket, "rollback/overwritten/" + kind, kind.bytes(SIZE, 8));
      assertCaught(bucket, "rollback/new/" + kind, kind.bytes(100, 9));
    });
  }

  @Test
  void damagedObjectIsReportedIsNotCopiedAndCanBeReplaced() throws IOException {
    try (Bucket bucket = deployment.endpoint().bucket("merkle")) {
      String key = "report/naïve <&> 'key'";
      byte[] content = Content.RANDOM.bytes(SIZE, 10);
      Path blob = put(bucket, key, content);
      Files.write(blob, Edit.FLIPPED_BIT.applyTo(Files.readAllBytes(blob)));

      bucket.assertHoldsRange(key, content, 0, HURT_AT);
      bucket.assertHoldsRange(key, content, HURT_AT + BLOCK, SIZE);
      assertRefused(500, "IntegrityCheckFailed", () -> bucket.copy(key, "compress", "laundered"));
      try (Bucket target = deployment.endpoint().bucket("compress")) {
        assertThat(target.keys()).doesNotContain("laundered");
      }
      assertThat(deployment.json("events").valueStream())
          .filteredOn(event -> event.get("file").asString().equals(key))
          .isNotEmpty()
          .allSatisfy(event -> assertDescribes(event, "merkle"));

      bucket.put(key, BYSTANDER);
      bucket.assertHolds(key, BYSTANDER);
    }
  }

  private static void assertDescribes(JsonNode event, String volume) {
    assertThat(event.get("volume").asString()).isEqualTo(volume);
    assertThat(event.get("cause").asString()).isNotBlank();
  }

  private static void forEachVolumeAndContent(BiConsumer<Bucket, Content> step) {
    for (String scheme : SCHEMES) {
      try (Bucket bucket = deployment.endpoint().bucket(scheme)) {
        Stream.of(Content.values()).forEach(kind -> step.accept(bucket, kind));
      }
    }
  }

  /** Returns the object's one blob. */
  private static Path put(Bucket bucket, String key, byte[] content) {
    List<Path> added = deployment.blobsAddedBy(() -> bucket.put(key, content));
    assertThat(added).hasSize(1);
    return added.getFirst();
  }

  private static void assertCaught(Bucket bucket, String key, byte[] content) {
    assertFailsVerification(bucket, key, content);
    assertThat(deployment.admin().damagedKeys(bucket.name()))
        .contains(key)
        .doesNotContain("bystander");
    assertThat(bucket.keys()).contains(key);
    bucket.assertHolds("bystander", BYSTANDER);
  }
}
