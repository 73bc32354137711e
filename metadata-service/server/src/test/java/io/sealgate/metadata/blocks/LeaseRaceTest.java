package io.sealgate.metadata.blocks;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static io.sealgate.metadata.testing.TestDisk.GATEWAY;
import static io.sealgate.metadata.testing.TestDisk.held;
import static io.sealgate.metadata.testing.TestWriter.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import io.grpc.Context;
import io.grpc.Status;
import io.sealgate.contract.AttachRequest;
import io.sealgate.contract.Lease;
import io.sealgate.contract.MoveRootRequest;
import io.sealgate.contract.MoveRootResponse.Outcome;
import io.sealgate.metadata.testing.AdminClient;
import io.sealgate.metadata.testing.TestDisk;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two calls that both began before either had the volume's row, in each order. */
class LeaseRaceTest {
  enum Rival {
    TAKEOVER,
    RESTORE,
    DELETION
  }

  private final TestDisk disk = SERVICE.newDisk();

  @ParameterizedTest
  @EnumSource(Rival.class)
  void renewalThatComesFirstKeepsTheLease(Rival rival) throws SQLException {
    Lease lease = expiredLease(rival);
    assertThat(race(() -> renew(lease), () -> wins(rival))).containsExactly(true, false);
  }

  @ParameterizedTest
  @EnumSource(Rival.class)
  void renewalThatComesSecondLearnsOfTheLoss(Rival rival) throws SQLException {
    Lease lease = expiredLease(rival);
    assertThat(race(() -> wins(rival), () -> renew(lease))).containsExactly(true, false);
  }

  @ParameterizedTest
  @EnumSource(Rival.class)
  void rootThatComesSecondIsFenced(Rival rival) throws SQLException {
    expiredLease(rival);
    ByteString blob = SERVICE.newWriter().newBlob();
    disk.apply(disk.next().addAdded(held(blob, 1)));
    MoveRootRequest.Builder move = disk.next().addGrown(held(blob, 2));

    assertThat(race(() -> wins(rival), () -> disk.send(move) == Outcome.FENCED)).containsOnly(true);
    assertThat(
            SITE.sql()
                .sql("SELECT length_bytes FROM held_blobs WHERE volume_id = ?")
                .param(disk.id())
                .query(Long.class)
                .single())
        .isEqualTo(1);
  }

  @Test
  void successorSeesARootThatCameFirst() throws SQLException {
    expiredLease(Rival.TAKEOVER);
    MoveRootRequest.Builder move = disk.next();
    assertThat(
            race(
                () -> disk.send(move) == Outcome.APPLIED,
                () -> disk.attach(GATEWAY + 1).getRoot().equals(move.getRoot())))
        .containsOnly(true);
  }

  @Test
  void rootThatWaitedForAHeartbeatIsApplied() throws SQLException {
    Lease lease = disk.attach().getLease();
    ByteString blob = SERVICE.newWriter().newBlob();
    disk.apply(disk.next().addAdded(held(blob, 1)));
    MoveRootRequest.Builder move = disk.next().addGrown(held(blob, 5));

    assertThat(race(() -> renew(lease), () -> disk.send(move) == Outcome.APPLIED))
        .containsOnly(true);
    assertThat(disk.attach().getStoredBytes()).isEqualTo(5);
    assertThat(disk.blobs()).containsExactly(held(blob, 5));
  }

  @Test
  void attachWhoseCallerGaveUpVoidsNothing() throws SQLException {
    Lease lease = disk.attach().getLease();
    AttachRequest request =
        AttachRequest.newBuilder().setVolumeId(disk.id()).setGateway(GATEWAY).build();
    try (Context.CancellableContext call = Context.current().withCancellation()) {
      Supplier<Boolean> attach =
          () -> {
            call.run(
                () -> assertFails(Status.Code.CANCELLED, () -> SERVICE.blocks().attach(request)));
            return true;
          };
      Supplier<Boolean> giveUpAndRenew =
          () -> {
            call.cancel(null);
            return renew(lease);
          };
      assertThat(race(attach, giveUpAndRenew)).containsOnly(true);
    }
  }

  private Lease expiredLease(Rival rival) {
    if (rival == Rival.RESTORE) {
      disk.snapshot("before").assertDone();
    }
    Lease lease = disk.attach().getLease();
    disk.expireLease();
    return lease;
  }

  private static boolean renew(Lease lease) {
    return SERVICE.heartbeat(GATEWAY, "", lease).getLeases(0).getHeld();
  }

  private boolean wins(Rival rival) {
    return switch (rival) {
      case TAKEOVER -> disk.attach(GATEWAY + 1).hasLease();
      case RESTORE -> succeeded(disk.restore("before"));
      case DELETION -> succeeded(disk.delete());
    };
  }

  private static boolean succeeded(AdminClient.Reply reply) {
    if (reply.status() >= 300) {
      reply.assertProblem(409, "logged in");
    }
    return reply.status() < 300;
  }

  /** Holds the row until both calls queue for it. */
  private List<Boolean> race(Supplier<Boolean> first, Supplier<Boolean> second)
      throws SQLException {
    List<CompletableFuture<Boolean>> calls = new ArrayList<>();
    try (ExecutorService threads = Executors.newCachedThreadPool();
        Connection holder = SITE.dataSource().getConnection();
        Statement statement = holder.createStatement()) {
      holder.setAutoCommit(false);
      statement.execute("SELECT FROM block_volumes WHERE volume_id = " + disk.id() + " FOR UPDATE");
      for (Supplier<Boolean> call : List.of(first, second)) {
        calls.add(CompletableFuture.supplyAsync(call, threads));
        await()
            .pollInterval(Duration.ofMillis(10))
            .until(() -> SITE.waitingForLocks() == calls.size());
      }
      holder.rollback();
    }
    return calls.stream().map(CompletableFuture::join).toList();
  }
}
