package io.sealgate.metadata.rewrites;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import io.sealgate.contract.AdvanceRewriteRequest;
import io.sealgate.contract.AttachRequest;
import io.sealgate.contract.AttachResponse;
import io.sealgate.contract.Lease;
import io.sealgate.metadata.testing.TestDisk;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** A block volume's job, which follows the lease and never stands in a host's way. */
class BlockJobsTest {
  private static final long OTHER_GATEWAY = 2;

  private final TestDisk disk = SERVICE.newDisk("'writeBack':true");
  private final Rewriter holder = new Rewriter(TestDisk.GATEWAY, disk.id());
  private final Rewriter other = new Rewriter(OTHER_GATEWAY, disk.id());

  @Test
  void onlyTheLeaseHolderGetsTheJob() {
    disk.attach();
    change();
    other.steadyMillis = Duration.ofDays(1).toMillis();
    assertThat(other.poll()).isEmpty();
    assertThat(holder.poll().orElseThrow().getIqn()).isEqualTo(disk.iqn());
  }

  @Test
  void aLeaseThatExpiredInUseIsLeftAloneUntilItsHolderHasHadATermToComeBack() {
    disk.attach();
    change();
    disk.expireLease();
    assertThat(other.poll()).isEmpty();

    other.steadyMillis = Duration.ofDays(1).toMillis();
    assertThat(other.poll()).isPresent();
  }

  @Test
  void aRewritesLeaseIsNotInUse() {
    attachForRewrite();
    assertThat(disk.show().get("loggedIn").asBoolean()).isFalse();
    AttachResponse successor = disk.attach(OTHER_GATEWAY);
    assertThat(successor.hasLease()).isTrue();
    assertThat(successor.getCacheLost()).isFalse();
    assertThat(attachForRewrite().hasLease()).isFalse();

    disk.setUse(false);
    attachForRewrite();
    disk.delete().assertDone();
  }

  @Test
  void theCursorOutlivesTheClaimAndMovesOnlyUnderTheLease() {
    change();
    Lease lease = attachForRewrite().getLease();
    holder.claimAndStart();
    assertThat(holder.advance(through(lease, 8192)).getFromBytes()).isEqualTo(8192);

    disk.attach(OTHER_GATEWAY);
    assertThat(holder.advance(through(lease, 16_384).setAtEnd(true)).getOver()).isTrue();
    holder.release("");

    assertThat(holder.poll()).isEmpty();
    assertThat(other.claimAndStart().getFromBytes()).isEqualTo(8192);
  }

  @Test
  void blocksThatAPassLeftUnexplainedAndARestoreEachCallForAnother() {
    disk.snapshot("old").assertDone();
    change();
    Lease lease = attachForRewrite().getLease();
    holder.claimAndStart();
    AdvanceRewriteRequest.Builder last = through(lease, 1 << 30).setAtEnd(true);
    assertThat(holder.advance(last.setFormerBlocksLeft(true)).getOver()).isFalse();
    assertThat(holder.advance(last.setDamagedBytes(4096)).getOver()).isTrue();
    assertThat(disk.show().at("/rewrite/state").asString()).isEqualTo("done");
    assertThat(disk.show().at("/rewrite/damagedBytes").asLong()).isEqualTo(4096);

    disk.restore("old").assertDone();

    assertThat(disk.show().at("/rewrite/state").asString()).isEqualTo("waiting");
    assertThat(other.claimAndStart().getFromBytes()).isZero();
  }

  /**
   * Such a grant, like such a restore, may have looked before the change and so be unaware of it.
   */
  @Test
  void aStepWaitsForAChangeOfLeaseThatIsNotYetCommitted() throws SQLException {
    Lease lease = attachForRewrite().getLease();
    change();
    holder.claimAndStart();

    try (ExecutorService thread = Executors.newSingleThreadExecutor();
        Connection grant = SITE.dataSource().getConnection();
        Statement statement = grant.createStatement()) {
      grant.setAutoCommit(false);
      statement.execute(
          "UPDATE block_volumes SET lease_token = nextval('lease_tokens') WHERE volume_id = "
              + disk.id());
      Future<?> last = thread.submit(() -> holder.advance(through(lease, 1 << 30).setAtEnd(true)));
      await()
          .pollInterval(Duration.ofMillis(10))
          .until(() -> last.isDone() || SITE.waitingForLocks() > 0);
      grant.commit();
      assertThat(last).succeedsWithin(Duration.ofMinutes(1));
    }

    assertThat(disk.show().at("/rewrite/state").asString()).isNotEqualTo("done");
  }

  @Test
  void aJobsAttachLeavesItsOwnGatewaysLeaseWhileThatIsInUse() {
    Lease serving = disk.attach().getLease();

    assertThat(attachForRewrite().getWaitMillis()).isPositive();
    assertThat(SERVICE.heartbeat(TestDisk.GATEWAY, "", serving).getLeases(0).getHeld()).isTrue();
    disk.setUse(false);
    assertThat(attachForRewrite().hasLease()).isTrue();
  }

  @Test
  void aSnapshotStaysStaleOnceTheKeyThatReplacedItsOwnIsDestroyed() {
    byte[] first =
        SITE.sql()
            .sql("SELECT key_version FROM volumes WHERE id = ?")
            .param(disk.id())
            .query((row, index) -> row.getBytes(1))
            .single();
    disk.attach();
    disk.apply(
        disk.next()
            .setKeyVersion(ByteString.copyFrom(first))
            .addAdded(TestDisk.held(SERVICE.newWriter().newBlob(), 4096)));
    disk.setUse(false);
    disk.snapshot("old").assertDone();
    String rotate = disk.path() + "/keys/rotate";
    String second =
        SERVICE.admin().post(rotate, "{'mode':'now'}").json().get("keyVersion").asString();
    // As if the pass had left the snapshot as damaged.
    SITE.sql()
        .sql("UPDATE rewrites SET finished_at = now() WHERE volume_id = ?")
        .param(disk.id())
        .update();
    SERVICE.admin().post(rotate, "{'mode':'lazy'}").assertDone();
    SERVICE.admin().delete(disk.path() + "/keys/" + second).assertDone();

    change();
    Lease lease = attachForRewrite().getLease();
    holder.claimAndStart();

    assertThat(holder.advance(through(lease, 1 << 30).setAtEnd(true)).hasCopy()).isTrue();
  }

  private void change() {
    SERVICE.admin().patch(disk.path(), "{'scheme':'entropy','blockSizeBytes':65536}").assertDone();
  }

  private AttachResponse attachForRewrite() {
    return SERVICE
        .blocks()
        .attach(
            AttachRequest.newBuilder()
                .setVolumeId(disk.id())
                .setGateway(TestDisk.GATEWAY)
                .setUnused(true)
                .build());
  }

  private static AdvanceRewriteRequest.Builder through(Lease lease, long bytes) {
    return AdvanceRewriteRequest.newBuilder().setLease(lease).setThroughBytes(bytes);
  }
}
