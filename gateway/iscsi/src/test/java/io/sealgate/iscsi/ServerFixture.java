package io.sealgate.iscsi;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PoolArenaMetric;
import io.netty.buffer.PooledByteBufAllocator;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A server on loopback for each test, which must leave no buffer and no admission behind. */
@Timeout(60)
abstract class ServerFixture {
  static final int KIB = 1 << 10;
  static final int MIB = 1 << 20;
  static final String[] LARGE_BURSTS = {
    "InitialR2T=No",
    "FirstBurstLength=262144",
    "MaxBurstLength=16776192",
    "MaxRecvDataSegmentLength=262144"
  };

  /** Without caches, so that its count of allocations is exact. */
  private static final PooledByteBufAllocator ALLOCATOR =
      new PooledByteBufAllocator(true, 1, 1, 8192, 9, 0, 0, false);

  private static final List<String> LEAKS = new CopyOnWriteArrayList<>();

  static {
    ByteBufUtil.setLeakListener((type, records) -> LEAKS.add(records));
  }

  final FakeTargets targets = new FakeTargets(8 * MIB);
  final GatedDevice device = targets.device;
  final Random random = new Random(7143);

  /** May be changed until the first connection. */
  Limits limits =
      new Limits(
          256, 256, 64 * MIB, 48 * MIB, 256 * KIB, Duration.ofSeconds(30), Duration.ofSeconds(30));

  private final List<Initiator> initiators = new ArrayList<>();
  private IscsiServer server;

  IscsiServer server() throws IOException {
    if (server == null) {
      var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
      server = new IscsiServer(address, targets, limits, ALLOCATOR);
    }
    return server;
  }

  /** With an ISID that no other connection has. */
  Initiator connect() throws IOException {
    var initiator = new Initiator(server().port(), initiators.size() + 1);
    initiators.add(initiator);
    return initiator;
  }

  Initiator loggedIn(String... pairs) throws IOException {
    Initiator initiator = connect();
    initiator.logIn(pairs);
    initiator.takeUnitAttention();
    return initiator;
  }

  void limitTime(Duration timeout) {
    limits =
        new Limits(
            256,
            256,
            limits.transferBytes(),
            limits.parkedBytes(),
            256 * KIB,
            limits.loginTimeout(),
            timeout);
  }

  void limitMemory(int transferBytes, int parkedBytes) {
    limits =
        new Limits(
            256,
            256,
            transferBytes,
            parkedBytes,
            256 * KIB,
            limits.loginTimeout(),
            limits.timeout());
  }

  byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + Duration.ofSeconds(10).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline).as("the time past the deadline").isNegative();
      Thread.sleep(2);
    }
  }

  /** Gives something that must not happen the time to happen. */
  static void linger() throws InterruptedException {
    Thread.sleep(100);
  }

  @AfterEach
  void nothingIsLeftBehind() throws Exception {
    device.letGo();
    for (Initiator initiator : initiators) {
      initiator.close();
    }
    server().close();
    assertThat(Collections.frequency(targets.events, "close"))
        .isEqualTo(Collections.frequency(targets.events, "admit"));
    assertThat(targets.blockedAnEventLoop).isFalse();
    assertThat(
            Stream.of(ALLOCATOR.metric().heapArenas(), ALLOCATOR.metric().directArenas())
                .flatMap(List::stream)
                .mapToLong(PoolArenaMetric::numActiveAllocations)
                .sum())
        .as("buffers in use")
        .isZero();
    assertThat(server.heldBytes()).as("memory still counted").isZero();
  }

  /** Covers the disk's own buffers. Netty reports a leak at an allocation after a collection. */
  @AfterAll
  static void nettySawNoLeak() throws InterruptedException {
    System.gc();
    Thread.sleep(20);
    ALLOCATOR.heapBuffer(1).release();
    assertThat(LEAKS).isEmpty();
  }
}
