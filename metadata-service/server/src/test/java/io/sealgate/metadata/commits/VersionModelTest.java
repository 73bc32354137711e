package io.sealgate.metadata.commits;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.TestWriter.APPLIED;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.sealgate.buckets.VersionIds;
import io.sealgate.contract.AmendObject;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.Content;
import io.sealgate.contract.ListObjectsRequest;
import io.sealgate.contract.ListObjectsResponse;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectLock;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Versioning;
import io.sealgate.metadata.testing.TestResealing;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random batches on two keys, while versioning is switched on and off, compared with plain lists.
 */
class VersionModelTest {
  private static final List<String> KEYS = List.of("a", "b");

  /**
   * With no content it is a delete marker. A numbered one learns its id from its commit's outcome.
   */
  private static final class Version {
    final String key;
    final boolean numbered;
    Content content;
    long id;
    boolean held;

    Version(String key, boolean numbered, Content content) {
      this.key = key;
      this.numbered = numbered;
      this.content = content;
    }

    String describe(boolean noncurrent) {
      return List.of(
              key,
              VersionIds.of(id),
              content == null ? "" : TestVolume.etag(content),
              noncurrent,
              held)
          .toString();
    }
  }

  private record Step(Commit commit, Refusal expected, Version made) {}

  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();
  private final Random random = new Random();

  /** Newest first. */
  private final List<Version> versions = new ArrayList<>();

  private Versioning versioning = Versioning.NEVER_VERSIONED;
  private boolean lockable;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void versionsListingsReferencesAndUsageFollowTheModel(long seed) {
    random.setSeed(seed);
    for (int round = 0; round < 50; round++) {
      changeSettings(round);
      List<Step> steps = Stream.generate(this::randomStep).limit(random.nextInt(12)).toList();
      List<CommitOutcome> outcomes =
          writer.outcomes(steps.stream().map(Step::commit).toArray(Commit[]::new));
      for (int i = 0; i < steps.size(); i++) {
        assertThat(outcomes.get(i).getRefusal())
            .as("%s", steps.get(i).commit())
            .isEqualTo(steps.get(i).expected());
        if (steps.get(i).made() != null) {
          steps.get(i).made().id = outcomes.get(i).getVersion();
          assertThat(outcomes.get(i).getVersion() != 0).isEqualTo(steps.get(i).made().numbered);
        }
      }
      checkCatalog();
    }
  }

  private void changeSettings(int round) {
    if (round == 40) {
      versioning = Versioning.VERSIONING_ENABLED;
      lockable = true;
      volume.set(
          BucketSettings.newBuilder()
              .setVersioning(versioning)
              .setObjectLock(ObjectLock.getDefaultInstance()));
    } else if (round > 4 && round < 40 && random.nextInt(3) == 0) {
      versioning =
          random.nextBoolean() ? Versioning.VERSIONING_ENABLED : Versioning.VERSIONING_SUSPENDED;
      volume.set(versioning);
    }
  }

  private Step randomStep() {
    String key = KEYS.get(random.nextInt(KEYS.size()));
    List<Version> named = versions.stream().filter(each -> !each.numbered || each.id != 0).toList();
    Version old =
        named.isEmpty() ? null : named.get(random.nextBoolean() ? 0 : random.nextInt(named.size()));
    int choice = random.nextInt(old == null ? 4 : old.content == null ? 8 : 11);
    Content fresh = writer.content();
    return switch (choice) {
      case 0, 1 -> new Step(volume.put(key, fresh), APPLIED, add(key, fresh));
      case 2 -> new Step(volume.delete(key), APPLIED, add(key, null));
      case 3 -> {
        Commit commit = TestVolume.ifAbsent(volume.put(key, fresh));
        yield current(key) == null
            ? new Step(commit, APPLIED, add(key, fresh))
            : new Step(commit, Refusal.PRECONDITION_FAILED, null);
      }
      case 4, 5, 6, 7 -> {
        versions.removeIf(each -> each.equals(old) && !old.held);
        yield new Step(
            volume.deleteVersion(old.key, old.id),
            old.held ? Refusal.OBJECT_LOCKED : APPLIED,
            null);
      }
      case 8 -> {
        Commit.Builder copy = volume.copy(old.key, old.content, key).toBuilder();
        copy.getCopyObjectBuilder().setSourceVersion(old.id);
        yield new Step(copy.build(), APPLIED, add(key, old.content));
      }
      case 9 -> {
        old.held = lockable && !old.held;
        yield new Step(
            volume.amend(
                old.key,
                old.id,
                old.content.getRoot(),
                AmendObject.newBuilder().setLegalHold(old.held)),
            APPLIED,
            null);
      }
      default -> reseal(old, fresh);
    };
  }

  /** The model's ETag is the root, and a rewrite keeps the ETag, so this keeps the root too. */
  private Step reseal(Version old, Content fresh) {
    old.content =
        fresh.toBuilder()
            .setRoot(old.content.getRoot())
            .setSealing(volume.volume().getSealing())
            .build();
    Commit.Builder commit =
        new TestResealing(volume, writer)
            .reseal(old.key, old.content.getRoot(), old.content).toBuilder();
    commit.getResealObjectBuilder().setVersion(old.id);
    return new Step(commit.build(), APPLIED, null);
  }

  private Version add(String key, Content content) {
    Version made = new Version(key, versioning == Versioning.VERSIONING_ENABLED, content);
    versions.removeIf(each -> !made.numbered && !each.numbered && each.key.equals(key));
    if (content != null || versioning != Versioning.NEVER_VERSIONED) {
      versions.addFirst(made);
    }
    return made;
  }

  private List<Version> of(String key) {
    return versions.stream().filter(each -> each.key.equals(key)).toList();
  }

  private Content current(String key) {
    return of(key).isEmpty() ? null : of(key).getFirst().content;
  }

  private void checkCatalog() {
    List<String> expected = new ArrayList<>();
    for (String key : KEYS) {
      of(key).forEach(each -> expected.add(each.describe(!each.equals(of(key).getFirst()))));
      assertThat(volume.rootOf(key))
          .isEqualTo(current(key) == null ? ByteString.EMPTY : current(key).getRoot());
      assertThat(volume.lookup(key, 0).hasObject())
          .isEqualTo(of(key).stream().anyMatch(each -> !each.numbered && each.content != null));
    }
    assertThat(inPages())
        .map(entry ->
            List.of(
                    entry.getKey(),
                    VersionIds.of(entry),
                    entry.getEtag(),
                    entry.getNoncurrent(),
                    entry.getSettings().getLegalHold())
                .toString())
        .isEqualTo(expected);
    assertThat(SERVICE.rpc().listObjects(listing(10).build()).getObjectsList())
        .map(ObjectEntry::getKey)
        .isEqualTo(KEYS.stream().filter(key -> current(key) != null).toList());
    List<Content> contents =
        versions.stream().map(each -> each.content).filter(Objects::nonNull).toList();
    assertThat(writer.referenceCounts())
        .isEqualTo(
            contents.stream()
                .collect(
                    Collectors.groupingBy(content -> content.getBlobs(0), Collectors.counting())));
    assertThat(volume.usedBytes())
        .isEqualTo(contents.stream().mapToLong(Content::getSizeBytes).sum());
  }

  /**
   * Goes on from the id that a client was shown, and half of the time with a delimiter that no key
   * has.
   */
  private List<ObjectEntry> inPages() {
    List<ObjectEntry> all = new ArrayList<>();
    ListObjectsRequest.Builder request =
        listing(7).setAllVersions(true).setDelimiter(random.nextBoolean() ? "/" : "");
    for (boolean more = true; more; ) {
      ListObjectsResponse page = SERVICE.rpc().listObjects(request.build());
      all.addAll(page.getObjectsList());
      more = page.getTruncated();
      if (more) {
        request
            .setAfter(page.getNextAfter())
            .setAfterVersion(VersionIds.parse(VersionIds.of(all.getLast())).orElseThrow());
      }
    }
    return all;
  }

  private ListObjectsRequest.Builder listing(int limit) {
    return ListObjectsRequest.newBuilder().setVolumeId(volume.id()).setLimit(limit);
  }
}
