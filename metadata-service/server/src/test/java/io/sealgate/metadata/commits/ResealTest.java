package io.sealgate.metadata.commits;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static io.sealgate.metadata.testing.Shared.freedAfterGrace;
import static io.sealgate.metadata.testing.TestResealing.LINEAGE;
import static io.sealgate.metadata.testing.TestWriter.APPLIED;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Attributes;
import io.sealgate.contract.Checksum;
import io.sealgate.contract.Commit;
import io.sealgate.contract.Content;
import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.Refusal;
import io.sealgate.metadata.testing.TestResealing;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The commit that swaps an object's root, against all that a client can do meanwhile. */
class ResealTest {
  private static final Attributes ATTRIBUTES =
      Attributes.newBuilder()
          .putHeaders("x-amz-meta-colour", "blue")
          .setChecksum(Checksum.newBuilder().setAlgorithm("CRC32").setValue("AAAAAA==-2"))
          .addPartBytes(6)
          .addPartBytes(4)
          .setUploadId("upload")
          .build();

  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();
  private final TestResealing sealing = new TestResealing(volume, writer);
  private Content old;
  private Content fresh;

  @BeforeEach
  void storeAnObjectAndChangeTheScheme() {
    old = sealing.put("a");
    sealing.changeTo("entropy");
    fresh = sealing.content();
  }

  @AfterEach
  void leaveNoJob() {
    SERVICE.admin().delete(volume.path() + "?force=true").assertDone();
  }

  @Test
  void onlyTheRootChangesAndTheOldBlobsAreFreed() {
    writer.apply(withAttributes());
    SITE.sql()
        .sql("UPDATE objects SET modified_epoch_seconds = 1000 WHERE volume_id = ?")
        .param(volume.id())
        .update();
    ObjectEntry before = volume.lookup("a").getObject();

    writer.apply(resealA());

    assertThat(before.getAttributes()).isEqualTo(ATTRIBUTES);
    assertThat(volume.lookup("a").getObject())
        .isEqualTo(before.toBuilder().setRoot(fresh.getRoot()).setLineage(LINEAGE).build());
    writer.settle();
    assertThat(freedAfterGrace()).contains(old.getBlobs(0)).doesNotContain(fresh.getBlobs(0));
  }

  @Test
  void anEarlierWriteOrDeleteWins() {
    Content written = sealing.put("a");
    assertThat(writer.commit(resealA())).containsExactly(Refusal.SOURCE_CHANGED);
    assertThat(volume.rootOf("a")).isEqualTo(written.getRoot());

    assertThat(writer.commit(volume.delete("a"), sealing.reseal("a", written.getRoot(), fresh)))
        .containsExactly(APPLIED, Refusal.SOURCE_CHANGED);
    assertThat(volume.lookup("a").hasObject()).isFalse();
  }

  @Test
  void aLaterWriteOrDeleteInTheSameBatchWins() {
    Content written = sealing.content();
    writer.apply(resealA(), volume.put("a", written));
    assertThat(volume.rootOf("a")).isEqualTo(written.getRoot());
    assertThat(volume.lookup("a").getObject().getLineage().isEmpty()).isTrue();

    Content last = sealing.content();
    writer.apply(sealing.reseal("a", written.getRoot(), last), volume.delete("a"));
    assertThat(volume.lookup("a").hasObject()).isFalse();
    writer.settle();
    assertThat(freedAfterGrace())
        .contains(old.getBlobs(0), fresh.getBlobs(0), written.getBlobs(0), last.getBlobs(0));
  }

  @Test
  void newAttributesInTheSameBatchAreKept() {
    writer.apply(withAttributes(), resealA());

    assertThat(volume.lookup("a").getObject().getAttributes()).isEqualTo(ATTRIBUTES);
    assertThat(volume.rootOf("a")).isEqualTo(fresh.getRoot());
  }

  @Test
  void aCopyKeepsTheOldBlobsUntilItSharesTheNewOnes() {
    writer.apply(volume.copy("a", old, "b"), resealA(), volume.copy("a", fresh, "c"));
    writer.settle();
    assertThat(freedAfterGrace()).doesNotContain(old.getBlobs(0));
    assertThat(volume.lookup("c").getObject().getLineage()).isEqualTo(LINEAGE);

    assertThat(
            writer.commit(
                sealing.share("b", old.getRoot(), "gone", fresh),
                sealing.share("b", old.getRoot(), "a", fresh)))
        .containsExactly(Refusal.SOURCE_CHANGED, APPLIED);
    writer.apply(volume.delete("a"), volume.delete("c"));

    assertThat(volume.rootOf("b")).isEqualTo(fresh.getRoot());
    assertThat(freedAfterGrace()).contains(old.getBlobs(0)).doesNotContain(fresh.getBlobs(0));
  }

  @Test
  void contentForAnEarlierChangeIsRefused() {
    sealing.changeTo("compress");

    assertThat(writer.commit(resealA())).containsExactly(Refusal.PRECONDITION_FAILED);
    assertThat(volume.rootOf("a")).isEqualTo(old.getRoot());
  }

  @Test
  void unsoundContentIsRefused() {
    Commit.Builder noLineage = resealA().toBuilder();
    noLineage.getResealObjectBuilder().clearLineage();
    assertThat(
            writer.commit(
                sealing.reseal("a", old.getRoot(), fresh.toBuilder().setSizeBytes(9).build()),
                noLineage.build()))
        .containsExactly(Refusal.INVALID_COMMIT, Refusal.INVALID_COMMIT);

    writer.settle();
    assertThat(writer.commit(resealA())).containsExactly(Refusal.BLOB_NOT_COMMITTABLE);
    assertThat(volume.rootOf("a")).isEqualTo(old.getRoot());
  }

  private Commit resealA() {
    return sealing.reseal("a", old.getRoot(), fresh);
  }

  private Commit withAttributes() {
    Commit.Builder ontoItself = volume.copy("a", old, "a").toBuilder();
    ontoItself.getCopyObjectBuilder().setAttributes(ATTRIBUTES);
    return ontoItself.build();
  }
}
