package io.sealgate.it;

import static io.sealgate.it.harness.Admin.SCHEMES;
import static io.sealgate.it.harness.Content.BLOCK;
import static io.sealgate.it.harness.Content.KIB;
import static io.sealgate.it.harness.Content.MIB;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.it.harness.Bucket;
import io.sealgate.it.harness.Content;
import io.sealgate.it.harness.Deployment;
import io.sealgate.it.harness.Deployments;
import io.sealgate.it.harness.Disk;
import io.sealgate.it.harness.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;

/**
 * No content, name, metadata or unkeyed hash can be found in {@code backend/} or {@code index/}.
 */
@ExtendWith(Deployments.class)
class NothingLegibleIT {
  private static final String VOLUME = "telltale-volume-";
  private static final String KEY = "telltale-object/";
  private static final String METADATA_NAME = "telltale-name";
  private static final String METADATA_VALUE = "telltale-value";
  private static final String CONTENT_TYPE = "telltale/type";
  private static final int NEEDLE_BYTES = 12;

  /** A page starts with its small sequence number in the clear. Any longer run counts only once. */
  private static final Pattern PAGE_NUMBER = Pattern.compile("\\x00{6,}");

  /** Bytes as Latin-1 text, each with a note of what it would give away. */
  private final Map<String, String> needles = new HashMap<>();

  @Test
  void untrustedFoldersGiveNothingAway(@TempDir Path folder) throws Exception {
    for (String name : List.of(VOLUME, KEY, METADATA_NAME, METADATA_VALUE, CONTENT_TYPE)) {
      needles.put(name, name);
      addEncodings(name.getBytes(ISO_8859_1), name);
    }
    Path image = Ext4Image.create(folder);
    needles.put(Ext4Image.FILE_NAME, "a name in a file system");
    noted("a text on a disk", Ext4Image.TEXT);
    noted("a random file on a disk", Ext4Image.RANDOM);
    try (Deployment deployment = new Deployment(folder).start()) {
      for (String scheme : SCHEMES) {
        deployment.admin().createVolume(VOLUME + scheme, scheme);
        try (Bucket bucket = deployment.endpoint().bucket(VOLUME + scheme)) {
          fill(bucket);
        }
        Disk disk =
            Disk.create(
                deployment,
                VOLUME + "disk-" + scheme,
                Ext4Image.SIZE_BYTES,
                Map.of("scheme", scheme));
        disk.copyIn(image);
        disk.assertHolds(image);
        needles.put(disk.access().secret(), "a CHAP secret");
      }
      needles.put(deployment.endpoint().secretAccessKey(), "the secret access key");

      // RocksDB's log is plain while it runs, and may be gone or compressed afterwards.
      assertThat(foundIn(deployment.index())).isEmpty();
      deployment.stop();
      assertThat(foundIn(deployment.index())).isEmpty();
      assertThat(foundIn(deployment.backend())).isEmpty();
      assertLooksRandom(deployment);

      // The same search does find the names where they belong.
      assertThat(foundIn(deployment.data().resolve("trusted/postgres/base")))
          .anyMatch(found -> found.startsWith(KEY));
    }
  }

  private void fill(Bucket bucket) throws GeneralSecurityException {
    for (Content kind : Content.values()) {
      for (int size : List.of(40, BLOCK, 3 * BLOCK + 50)) {
        put(bucket, kind + "-" + size, kind.bytes(size, size));
      }
      byte[] large = noted(kind + " in parts", kind.bytes(5 * MIB + BLOCK, 1));
      bucket.putInParts(KEY + kind, large, 5 * MIB + 1);
      bucket.assertHoldsRange(KEY + kind, large, MIB, MIB + 10);
      bucket.copy(KEY + kind, bucket.name(), KEY + "copy");
      String open = bucket.startUpload(KEY + "open");
      bucket.putPart(KEY + "open", open, 1, noted("an open upload", kind.bytes(2 * BLOCK, 2)));
    }
    put(bucket, "one letter", "A".repeat(4 * BLOCK).getBytes(ISO_8859_1));
  }

  private void put(Bucket bucket, String name, byte[] content) throws GeneralSecurityException {
    bucket
        .s3()
        .putObject(
            request ->
                request
                    .bucket(bucket.name())
                    .key(KEY + name)
                    .contentType(CONTENT_TYPE)
                    .metadata(Map.of(METADATA_NAME, METADATA_VALUE)),
            RequestBody.fromBytes(noted(name, content)));
    bucket.assertHolds(KEY + name, content);
  }

  private byte[] noted(String name, byte[] content) throws GeneralSecurityException {
    for (int at : List.of(0, content.length / 2, content.length - NEEDLE_BYTES)) {
      needles.put(new String(content, at, NEEDLE_BYTES, ISO_8859_1), "content of " + name);
    }
    for (String algorithm : List.of("MD5", "SHA-256")) {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      addEncodings(digest.digest(content), algorithm + " of " + name);
      for (int blockBytes : List.of(4 * KIB, BLOCK)) {
        byte[] firstBlock = Arrays.copyOf(content, Math.min(blockBytes, content.length));
        addEncodings(digest.digest(firstBlock), algorithm + " of a block of " + name);
      }
    }
    return content;
  }

  private void addEncodings(byte[] secret, String what) {
    byte[] start = Arrays.copyOf(secret, NEEDLE_BYTES);
    needles.put(new String(start, ISO_8859_1), what);
    needles.put(HexFormat.of().formatHex(start), what + ", in hex");
    needles.put(Base64.getEncoder().encodeToString(start), what + ", in Base64");
  }

  private List<String> foundIn(Path folder) throws IOException {
    assertThat(Folders.files(folder)).isNotEmpty();
    List<String> found = new ArrayList<>();
    for (Path file : Folders.files(folder)) {
      String nameAndContent = folder.relativize(file) + " " + readIfThere(file);
      needles.forEach((needle, what) -> {
        if (nameAndContent.contains(needle)) {
          found.add(what + " in " + file);
        }
      });
    }
    return found;
  }

  /** Catches what a search would miss: content that is merely encoded, or sealed alike twice. */
  private static void assertLooksRandom(Deployment deployment) throws IOException {
    Set<String> starts = new HashSet<>();
    for (Path blob : deployment.blobs()) {
      byte[] stored = Files.readAllBytes(blob);
      assertThat(starts.add(HexFormat.of().formatHex(stored, 0, 16)))
          .as("%s is new", blob)
          .isTrue();
      Deflater deflater = new Deflater(Deflater.BEST_SPEED);
      int sampleBytes = Math.min(stored.length, 4 * BLOCK);
      deflater.setInput(stored, 0, sampleBytes);
      deflater.finish();
      int deflatedBytes = deflater.deflate(new byte[5 * BLOCK]);
      long pages =
          PAGE_NUMBER.matcher(new String(stored, 0, sampleBytes, ISO_8859_1)).results().count();
      assertThat((long) deflatedBytes)
          .as("%s deflated", blob)
          .isGreaterThan(sampleBytes - 32 - pages * Long.BYTES);
      deflater.end();
    }
  }

  private static String readIfThere(Path file) throws IOException {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (NoSuchFileException e) {
      return "";
    }
  }
}
