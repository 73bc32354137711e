package io.sealgate.metadata.commits;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.TestWriter.APPLIED;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.AmendObject;
import io.sealgate.contract.BucketSettings;
import io.sealgate.contract.Commit;
import io.sealgate.contract.Content;
import io.sealgate.contract.DeleteObject;
import io.sealgate.contract.ObjectLock;
import io.sealgate.contract.ObjectSettings;
import io.sealgate.contract.Precondition;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.Retention;
import io.sealgate.contract.RetentionMode;
import io.sealgate.contract.SettingProblem;
import io.sealgate.contract.Versioning;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjectLockTest {
  private final TestWriter writer = SERVICE.newWriter();
  private final Content content = writer.content();
  private final TestVolume volume =
      SERVICE
          .newVolume()
          .set(
              BucketSettings.newBuilder()
                  .setVersioning(Versioning.VERSIONING_ENABLED)
                  .setObjectLock(ObjectLock.getDefaultInstance()));

  @ParameterizedTest
  @CsvSource({
    "GOVERNANCE, 10, GOVERNANCE,   11, false, true",
    "GOVERNANCE, 10, GOVERNANCE,    9, false, false",
    "GOVERNANCE, 10, GOVERNANCE,    9, true,  true",
    "GOVERNANCE, 10, COMPLIANCE,   11, false, false",
    "GOVERNANCE, 10, COMPLIANCE,   11, true,  true",
    "GOVERNANCE, 10, NO_RETENTION,  0, true,  true",
    "COMPLIANCE, 10, COMPLIANCE,   11, false, true",
    "COMPLIANCE, 10, COMPLIANCE,    9, true,  false",
    "COMPLIANCE, 10, GOVERNANCE,   11, true,  false",
    "COMPLIANCE, 10, NO_RETENTION,  0, true,  false",
    "COMPLIANCE, -1, GOVERNANCE,    1, false, true"
  })
  void aRetentionCanGrowAndOnlyGovernanceCanBeBypassed(
      RetentionMode mode,
      int days,
      RetentionMode nextMode,
      int nextDays,
      boolean bypass,
      boolean allowed) {
    long version = put(ObjectSettings.newBuilder().setRetention(retention(mode, days)));
    AmendObject.Builder change =
        AmendObject.newBuilder()
            .setRetention(retention(nextMode, nextDays))
            .setBypassGovernance(bypass);

    assertThat(writer.commit(volume.amend("k", version, content.getRoot(), change)))
        .containsExactly(allowed ? APPLIED : Refusal.OBJECT_LOCKED);
    assertThat(volume.lookup("k").getObject().getSettings().getRetention().getMode())
        .isEqualTo(allowed ? nextMode : mode);
  }

  @ParameterizedTest
  @CsvSource({
    "GOVERNANCE, 1, false, false, false",
    "GOVERNANCE, 1, false, true,  true",
    "GOVERNANCE, 1, true,  true,  false",
    "COMPLIANCE, 1, false, true,  false",
    "COMPLIANCE, -1, false, false, true",
    "COMPLIANCE, -1, true, true,  false"
  })
  void aLockedVersionCanBeHiddenButNotRemoved(
      RetentionMode mode, int days, boolean held, boolean bypass, boolean removed) {
    long version =
        put(ObjectSettings.newBuilder().setRetention(retention(mode, days)).setLegalHold(held));
    writer.apply(volume.put("k", writer.content()), volume.delete("k"));

    writer.commit(
        volume
            .at("k")
            .setDeleteObject(
                DeleteObject.newBuilder().setVersion(version).setBypassGovernance(bypass))
            .build());

    assertThat(volume.lookup("k", version).hasObject()).isNotEqualTo(removed);
  }

  @Test
  void anAdministratorCannotForceTheVolumeAwayUntilTheLockEnds() {
    long version = put(ObjectSettings.newBuilder().setLegalHold(true));

    SERVICE.admin().delete(volume.path() + "?force=true").assertProblem(409, "legal hold");
    for (int setting :
        List.of(BucketSettings.OBJECT_LOCK_FIELD_NUMBER, BucketSettings.VERSIONING_FIELD_NUMBER)) {
      assertThat(volume.change(setting, BucketSettings.newBuilder()).getProblem().getKind())
          .isEqualTo(SettingProblem.Kind.INVALID_BUCKET_STATE);
    }

    writer.apply(
        volume.amend(
            "k", version, content.getRoot(), AmendObject.newBuilder().setLegalHold(false)));
    SERVICE.admin().delete(volume.path() + "?force=true").assertDone();
  }

  @Test
  void theDefaultCoversEachWayToMakeAVersion() {
    volume.set(
        BucketSettings.newBuilder()
            .setObjectLock(
                ObjectLock.newBuilder()
                    .setDefaultMode(RetentionMode.GOVERNANCE)
                    .setDefaultDays(2)));
    Content part = writer.content();

    writer.apply(
        volume.put("k", content),
        volume.createUpload("parts", "u"),
        volume.putPart("parts", "u", 1, part),
        volume.complete("parts", "u", Map.of(1, part), writer.content()));
    Commit.Builder copy = volume.copy("k", content, "copy").toBuilder();
    copy.getCopyObjectBuilder().setSourceVersion(volume.lookup("k").getObject().getVersion());
    writer.apply(copy.build());

    assertThat(volume.versions())
        .hasSize(3)
        .allSatisfy(entry ->
            assertThat(entry.getSettings().getRetention().getUntilEpochMillis() / 1000)
                .isEqualTo(entry.getModifiedEpochSeconds() + 2 * 86_400));
  }

  @Test
  void aBucketWithoutObjectLockTakesNoLockedVersion() {
    Commit held =
        SERVICE.newVolume().put("k", content).toBuilder()
            .setSettings(ObjectSettings.newBuilder().setLegalHold(true))
            .build();

    assertThat(writer.commit(held)).containsExactly(Refusal.INVALID_COMMIT);
  }

  @Test
  void aDeletesConditionsAreJudgedAgainstAMarkerToo() {
    put(ObjectSettings.newBuilder());
    long marker = writer.outcomes(volume.delete("k")).getFirst().getVersion();
    Precondition otherTime = Precondition.newBuilder().setModifiedEpochSeconds(1).build();

    assertThat(
            writer.commit(
                TestVolume.ifMatch("*", volume.delete("k")),
                volume.deleteVersion("k", marker).toBuilder().setPrecondition(otherTime).build()))
        .containsOnly(Refusal.PRECONDITION_FAILED);
  }

  private long put(ObjectSettings.Builder settings) {
    return writer
        .outcomes(volume.put("k", content).toBuilder().setSettings(settings).build())
        .getFirst()
        .getVersion();
  }

  private static Retention retention(RetentionMode mode, int days) {
    return Retention.newBuilder()
        .setMode(mode)
        .setUntilEpochMillis(Instant.now().plus(Duration.ofDays(days)).toEpochMilli())
        .build();
  }
}
