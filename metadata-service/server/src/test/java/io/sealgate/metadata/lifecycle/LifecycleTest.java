package io.sealgate.metadata.lifecycle;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.Commit;
import io.sealgate.contract.Content;
import io.sealgate.contract.Lifecycle;
import io.sealgate.contract.LifecycleRule;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ObjectLock;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.TagPair;
import io.sealgate.contract.TagSet;
import io.sealgate.contract.Versioning;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.sql.ResultSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LifecycleTest {
  private static final TagPair TEMPORARY =
      TagPair.newBuilder().setKey("keep").setValue("no").build();

  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();

  @Test
  void onlyWhatIsOldEnoughAndMeetsTheWholeFilterExpires() {
    Content doomed = writer.content();
    writer.apply(
        tagged("logs/old", doomed),
        tagged("other", writer.content()),
        volume.put("logs/untagged", writer.content()),
        tagged("logs/small", writer.content().toBuilder().setSizeBytes(5).build()));
    age(2);
    writer.apply(tagged("logs/young", writer.content()));
    age(2);

    apply(
        rule().setPrefix("logs/").addTags(TEMPORARY).setLargerThanBytes(5).setExpireAfterDays(3),
        rule().setEnabled(false).setExpireAfterDays(1));

    assertThat(volume.versions())
        .map(ObjectEntry::getKey)
        .containsExactly("logs/small", "logs/untagged", "logs/young", "other");
    assertThat(writer.referenceCounts()).hasSize(4).doesNotContainKey(doomed.getBlobs(0));
    assertThat(volume.usedBytes()).isEqualTo(35);
  }

  @Test
  void aVersionedObjectIsHiddenThenRemovedAndThenItsMarkerIs() {
    volume.set(Versioning.VERSIONING_ENABLED);
    writer.apply(volume.put("k", writer.content()));
    LifecycleRule.Builder[] rules = {rule().setExpireAtEpochSeconds(86_400).setNoncurrentDays(1)};

    apply(rules);
    assertThat(volume.versions()).map(ObjectEntry::getDeleteMarker).containsExactly(true, false);
    apply(rules);
    assertThat(volume.versions()).hasSize(2);
    age(2);
    apply(rules);
    assertThat(volume.versions()).map(ObjectEntry::getDeleteMarker).containsExactly(true);
    apply(rule().setExpireLoneMarkers(true));
    assertThat(volume.versions()).isEmpty();
  }

  @Test
  void theNewestNoncurrentVersionsAndLockedOnesStayHoweverManyThereAre() {
    volume.set(
        BucketSettings.newBuilder()
            .setVersioning(Versioning.VERSIONING_ENABLED)
            .setObjectLock(ObjectLock.getDefaultInstance()));
    writer.apply(
        volume.put("k", writer.content()).toBuilder()
            .setSettings(ObjectSettings.newBuilder().setLegalHold(true))
            .build());
    ObjectEntry held = volume.versions().getFirst();
    writer.apply(
        Stream.generate(() -> volume.put("k", writer.content()))
            .limit(1100)
            .toArray(Commit[]::new));
    List<String> newest = volume.versions().stream().limit(3).map(ObjectEntry::getEtag).toList();
    age(2);

    apply(rule().setNoncurrentDays(1).setNoncurrentKept(2));

    assertThat(volume.versions())
        .map(ObjectEntry::getEtag)
        .containsExactly(newest.get(0), newest.get(1), newest.get(2), held.getEtag());
  }

  @Test
  void theMarkerThatReplacesAnExpiredNullVersionIsNotTakenForIt() {
    writer.apply(volume.put("k", writer.content()));
    volume.set(Versioning.VERSIONING_ENABLED);
    writer.apply(volume.put("k", writer.content()));
    volume.set(Versioning.VERSIONING_SUSPENDED);
    age(2);

    apply(rule().setExpireAfterDays(1).setNoncurrentDays(1));

    assertThat(volume.versions()).map(ObjectEntry::getDeleteMarker).containsExactly(true, false);
  }

  @Test
  void abandonedUploadsGoWithTheirParts() {
    writer.apply(
        volume.createUpload("tmp/a", "old"),
        volume.putPart("tmp/a", "old", 1, writer.content()),
        volume.createUpload("b", "old"));
    age(2);
    writer.apply(volume.createUpload("tmp/a", "new"));

    apply(rule().setPrefix("tmp/").setAbortUploadsAfterDays(1));

    assertThat(volume.parts("tmp/a", "old", 0, 0).hasUpload()).isFalse();
    assertThat(volume.parts("tmp/a", "new", 0, 0).hasUpload()).isTrue();
    assertThat(volume.parts("b", "old", 0, 0).hasUpload()).isTrue();
    assertThat(writer.referenceCounts()).isEmpty();
    assertThat(volume.usedBytes()).isZero();
  }

  @Test
  void objectsOfManyBlobsGoAFewAtATimeAsDoAClientsDeletes() {
    Content large = writer.contentIn(9000);
    writer.apply(volume.put("0", large));
    List<String> keys = List.of("1", "2", "3", "4", "5", "6", "7");
    keys.forEach(key -> writer.apply(volume.copy("0", large, key)));

    assertThat(writer.commit(keys.stream().limit(4).map(volume::delete).toArray(Commit[]::new)))
        .containsExactly(
            TestWriter.APPLIED, TestWriter.APPLIED, TestWriter.APPLIED, Refusal.BATCH_FULL);
    apply(rule().setExpireAtEpochSeconds(0));

    assertThat(volume.versions()).isEmpty();
    assertThat(writer.referenceCounts()).isEmpty();
    SITE.sql().sql("DELETE FROM blobs WHERE writer = ?").param(writer.id()).update();
  }

  private static LifecycleRule.Builder rule() {
    return LifecycleRule.newBuilder().setEnabled(true);
  }

  private Commit tagged(String key, Content content) {
    return volume.put(key, content).toBuilder()
        .setSettings(ObjectSettings.newBuilder().setTags(TagSet.newBuilder().addTags(TEMPORARY)))
        .build();
  }

  private void age(int days) {
    SITE.sql()
        .sql(
            """
            WITH u AS (UPDATE uploads SET created_epoch_seconds = created_epoch_seconds - :seconds WHERE volume_id = :id)
            UPDATE objects SET modified_epoch_seconds = modified_epoch_seconds - :seconds,
              replaced_epoch_seconds = replaced_epoch_seconds - :seconds WHERE volume_id = :id
            """)
        .param("id", volume.id())
        .param("seconds", days * 86_400)
        .update();
  }

  /** Sets the rules, and runs the pass that this begins. */
  private void apply(LifecycleRule.Builder... rules) {
    Lifecycle.Builder lifecycle = Lifecycle.newBuilder();
    Stream.of(rules).forEach(lifecycle::addRules);
    volume.set(BucketSettings.newBuilder().setLifecycle(lifecycle));
    for (int step = 0;
        SITE.sql()
            .sql("SELECT FROM lifecycle_passes WHERE next_step_at <= now()")
            .query(ResultSet::next);
        step++) {
      assertThat(step).isLessThan(10);
      SERVICE.component(LifecyclePasses.class).doSome();
    }
  }
}
