package io.sealgate.metadata.commits;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.TestVolume.etag;
import static io.sealgate.metadata.testing.TestVolume.ifAbsent;
import static io.sealgate.metadata.testing.TestVolume.ifMatch;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitBatch;
import io.sealgate.contract.Content;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.WriterReport;
import io.sealgate.metadata.testing.Shared;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random batches on a few keys and shared blobs, compared with {@link CatalogModel}. */
class CommitModelTest {
  private static final List<String> KEYS = List.of("a", "b", "c");

  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();
  private final CatalogModel model = new CatalogModel();
  private final List<ByteString> blobs = new ArrayList<>();
  private final Random random = new Random();

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void outcomesObjectsAndReferencesFollowTheModel(long seed) {
    random.setSeed(seed);
    for (int round = 0; round < 60; round++) {
      List<Commit> commits = new ArrayList<>();
      List<Refusal> expected = new ArrayList<>();
      for (int i = random.nextInt(16); i > 0; i--) {
        commits.add(randomCommit());
        expected.add(model.apply(commits.getLast()));
      }
      CommitBatch batch =
          writer.batch(commits).toBuilder()
              .setReport(WriterReport.newBuilder().addAllAbandonedBlobs(blobs))
              .build();
      for (int sends = 1 + random.nextInt(2); sends > 0; sends--) {
        assertThat(writer.send(batch)).isEqualTo(expected);
      }
      for (String key : KEYS) {
        assertThat(volume.rootOf(key))
            .isEqualTo(model.objects.getOrDefault(key, Content.getDefaultInstance()).getRoot());
      }
      assertThat(volume.usedBytes()).isEqualTo(model.usedBytes());
      assertThat(writer.referenceCounts()).isEqualTo(model.referenceCounts());
    }

    writer.settle();
    Set<ByteString> freed = Shared.freedAfterGrace();
    Map<ByteString, Long> live = model.referenceCounts();
    assertThat(blobs)
        .allSatisfy(blob -> assertThat(freed.contains(blob)).isNotEqualTo(live.containsKey(blob)));
  }

  private Commit randomCommit() {
    String key = KEYS.get(random.nextInt(KEYS.size()));
    String other = KEYS.get(random.nextInt(KEYS.size()));
    String upload = "upload" + random.nextInt(2);
    Commit commit =
        switch (random.nextInt(13)) {
          case 0, 1 -> volume.put(key, randomContent());
          case 2 -> volume.delete(key);
          case 3, 4 -> volume.copy(other, mostly(model.objects.get(other)), key);
          case 5, 6 -> volume.createUpload(key, upload);
          case 7, 8, 9, 10 -> volume.putPart(key, upload, 1 + random.nextInt(3), randomContent());
          case 11 -> {
            Map<Integer, Content> chosen = new TreeMap<>(model.parts(key, upload));
            chosen.remove(1 + random.nextInt(3));
            chosen.compute(1, (number, part) -> mostly(part));
            yield volume.complete(key, upload, chosen, randomContent());
          }
          default -> volume.abort(key, upload);
        };
    return switch (random.nextInt(10)) {
      case 0 -> ifAbsent(commit);
      case 1 -> ifMatch("*", commit);
      case 2 -> ifMatch(etag(mostly(model.objects.get(key))), commit);
      default -> commit;
    };
  }

  private Content mostly(@Nullable Content current) {
    return current == null || random.nextInt(6) == 0 ? randomContent() : current;
  }

  /** Often shares a recent blob, and may name one twice. */
  private Content randomContent() {
    ByteString[] chosen = new ByteString[1 + random.nextInt(3)];
    for (int i = 0; i < chosen.length; i++) {
      if (blobs.size() < 4 || random.nextInt(4) == 0) {
        blobs.add(writer.newBlob());
      }
      chosen[i] = blobs.get(blobs.size() - 1 - random.nextInt(Math.min(4, blobs.size())));
    }
    return writer.content(chosen);
  }
}
