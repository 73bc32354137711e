package io.sealgate.metadata.objects;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.Commit;
import io.sealgate.contract.ReadLeaseRequest;
import io.sealgate.contract.ReadLeaseResponse;
import io.sealgate.contract.ReadLeasesGrpc;
import io.sealgate.contract.Versioning;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadLeasesTest {
  private static final long READER = 41;
  private static final long OTHER_READER = 42;

  private final TestVolume volume = SERVICE.newVolume();
  private final TestWriter writer = SERVICE.newWriter();

  @Test
  void aLeaseIsRenewedHoweverLateUntilAnotherReplacesIt() {
    long first = grant(READER);
    SITE.sql().sql("UPDATE read_leases SET renewed_at = now() - interval '1 minute'").update();
    assertThat(renews(READER, first)).isTrue();
    assertThat(renews(OTHER_READER, first)).isFalse();

    long second = grant(READER);

    assertThat(renews(READER, first)).isFalse();
    assertThat(renews(READER, second)).isTrue();
  }

  @Test
  void aCommitEndsEveryLeaseButItsGatewaysOwn() {
    long own = grant(READER);
    long other = grant(OTHER_READER);

    commitAs(READER, volume.put("key", writer.content()));

    assertThat(renews(READER, own)).isTrue();
    assertThat(renews(OTHER_READER, other)).isFalse();
  }

  @Test
  void aCommitLandsOnlyOnceTheLeaseHasRunOut() {
    long askedNanos = System.nanoTime();
    ReadLeaseResponse lease = hold(request(READER));

    commitAs(OTHER_READER, volume.put("key", writer.content()));

    assertThat(Duration.ofNanos(System.nanoTime() - askedNanos))
        .isGreaterThan(Duration.ofMillis(lease.getValidMillis()));
  }

  @Test
  void whatChangesNoVersionInTheBucketLeavesItsLeases() {
    long token = grant(READER);

    commitAs(
        OTHER_READER,
        volume.createUpload("key", "upload"),
        volume.putPart("key", "upload", 1, writer.content()),
        volume.delete("absent"),
        SERVICE.newVolume().put("key", writer.content()));

    assertThat(renews(READER, token)).isTrue();
  }

  @Test
  void aDeleteAChangeOfSettingsAndTheBucketsDeletionEachEndLeases() {
    writer.apply(volume.put("key", writer.content()));
    List<Runnable> changes =
        List.of(
            () -> commitAs(OTHER_READER, volume.delete("key")),
            () -> volume.set(Versioning.VERSIONING_ENABLED),
            () -> SERVICE.admin().patch(volume.path(), "{'scheme':'entropy'}").assertDone(),
            () -> assertThat(volume.deleteIfEmpty().hasRefusal()).isFalse());

    for (Runnable change : changes) {
      long token = grant(READER);
      change.run();
      assertThat(renews(READER, token)).isFalse();
    }
    assertThat(hold(request(READER)).hasToken()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE volumes SET quota_bytes = 1 WHERE id = %d",
        "SELECT pg_advisory_xact_lock_shared(1587609601, %d %% 256)"
      })
  void nothingIsGrantedWhileAChangeIsUnderWay(String change) throws SQLException {
    try (Connection session = SITE.dataSource().getConnection();
        Statement statement = session.createStatement()) {
      session.setAutoCommit(false);
      statement.execute(change.formatted(volume.id()));

      assertThat(hold(request(READER)).hasToken()).isFalse();

      session.rollback();
    }
    assertThat(hold(request(READER)).hasToken()).isTrue();
  }

  @Test
  void aLeaseThatIsBeingEndedIsNotRenewed() throws SQLException {
    long token = grant(READER);
    try (Connection session = SITE.dataSource().getConnection();
        Statement statement = session.createStatement()) {
      session.setAutoCommit(false);
      statement.execute("CALL end_read_leases('{%d}', NULL)".formatted(volume.id()));

      assertThat(renews(READER, token)).isFalse();
    }
  }

  private void commitAs(long reader, Commit... commits) {
    assertThat(writer.send(writer.batch(List.of(commits)).toBuilder().setReader(reader).build()))
        .containsOnly(TestWriter.APPLIED);
  }

  private long grant(long reader) {
    ReadLeaseResponse lease = hold(request(reader));
    assertThat(lease.hasToken()).isTrue();
    return lease.getToken();
  }

  private boolean renews(long reader, long token) {
    return hold(request(reader).setToken(token)).hasToken();
  }

  private ReadLeaseRequest.Builder request(long reader) {
    return ReadLeaseRequest.newBuilder().setReader(reader).setVolume(volume.volume().getName());
  }

  private static ReadLeaseResponse hold(ReadLeaseRequest.Builder request) {
    return ReadLeasesGrpc.newBlockingStub(SERVICE.rpc().getChannel()).hold(request.build());
  }
}
