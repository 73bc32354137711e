package io.sealgate.gateway.block;

import static io.sealgate.gateway.block.FakeVolumeService.TERM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.sealgate.backends.Backends;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.Backend;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.index.RocksPageIndex;
import io.sealgate.engine.plaintext.PlaintextMemory;
import io.sealgate.gateway.memory.TestBudgets;
import io.sealgate.gateway.store.OneBackend;
import io.sealgate.gateway.store.Storage;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Logins to a write-back volume, on the real engine and disk. */
@Timeout(120)
class AttachmentsTest {
  private LeaseRig rig;
  private FakeVolumeService service;
  private RocksPageIndex index;
  private BlobStore backend;
  private Storage storage;
  private Attachments attachments;
  private volatile boolean outOfMemory;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    rig = new LeaseRig();
    service = rig.service;
    service.writeBack = true;
    index = new RocksPageIndex(folder.resolve("index"), 1 << 20);
    backend = Backends.open(folder.resolve("backend").toUri().toString(), Map.of());
    storage =
        Storage.join(
            rig.client,
            OneBackend.marking(Reflection.newProxy(Backend.class, this::callBackend)),
            index,
            new PlaintextMemory(0),
            TestBudgets.USUAL);
    attachments = new Attachments(rig.leases, storage, rig.clock);
  }

  @AfterEach
  void stop() throws IOException {
    service.passLeaseOn();
    rig.heartbeat();
    storage.close();
    index.close();
    backend.close();
    rig.close();
  }

  @Test
  void theLastLogoutFlushesAndFreesTheVolumeBeforeItIsAnswered() throws IOException {
    TestLogin first = logIn();
    TestLogin second = logIn();
    first.write(1);
    first.close();
    assertThat(service.inUse).isTrue();

    second.write(2);
    second.close();
    assertThat(service.inUse).isFalse();
    assertThat(second.mayReply()).isFalse();
    assertThat(readUnderANewLease()).isEqualTo(2);
  }

  private Object callBackend(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (outOfMemory && method.getName().equals("create")) {
      throw new OutOfMemoryError("no direct memory");
    }
    try {
      return method.invoke(backend, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  @Test
  void aVolumeThatGaveUpAfterAFaultIsAttachedAfreshAndTellsOfItsCache() throws IOException {
    TestLogin login = logIn();
    login.write(1);
    outOfMemory = true;
    assertThat(login.flush()).isFalse();
    outOfMemory = false;
    attachments.tend();
    assertThat(login.mayReply()).isFalse();
    login.close();

    TestLogin next = logIn();
    assertThat(next.flush()).isFalse();
    assertThat(next.read()).isZero();
  }

  @Test
  void aLostAnswerToAttachIsNoLostCache() throws IOException {
    service.lostAnswers.add(Status.UNAVAILABLE);
    assertThatThrownBy(this::logIn).isInstanceOf(UnavailableException.class);
    assertThat(logIn().flush()).isTrue();
  }

  @Test
  void theNextLoginTakesUpTheSameLease() throws IOException {
    logIn().close();
    logIn();
    assertThat(service.inUse).isTrue();
    assertThat(service.token).isOne();
  }

  @Test
  void noLoginIsAdmittedUnlessTheServiceKnows() throws Exception {
    logIn().close();
    service.lostAnswers.add(Status.UNAVAILABLE);
    assertThatThrownBy(this::logIn).isInstanceOf(UnavailableException.class);

    assertThat(service.inUse).isTrue();
    tendUntil(() -> !service.inUse);
  }

  @Test
  void aLeaseStaysInUseUntilItsWritesAreFlushed() throws Exception {
    TestLogin login = logIn();
    service.refusesBlobs = true;
    login.write(1);
    login.close();
    rig.clock.advance(Attachment.KEEP_IDLE);
    int refused = service.moves.size();
    tendUntil(() -> service.moves.size() > refused);
    assertThat(service.inUse).isTrue();

    service.refusesBlobs = false;
    tendUntil(() -> !service.inUse);
    assertThat(readUnderANewLease()).isEqualTo(1);
  }

  @Test
  void expiryEndsTheLoginsButTheCacheOutlivesAnOutage() throws IOException {
    TestLogin login = logIn();
    service.away = true;
    login.write(1);
    rig.clock.advance(TERM);
    assertThat(login.mayReply()).isFalse();
    attachments.tend();
    assertThat(login.wasEvicted()).isTrue();
    login.close();

    service.away = false;
    TestLogin next = logIn();
    assertThat(login.mayReply()).isFalse();
    assertThat(next.read()).isEqualTo(1);
    assertThat(next.flush()).isTrue();
    assertThat(service.token).isOne();
  }

  @Test
  void aLostLeaseEndsTheLoginsAndFailsTheNextFlushOnce() throws IOException {
    TestLogin login = logIn();
    login.write(1);
    assertThat(login.flush()).isTrue();
    service.passLeaseOn();
    login.write(2);
    rig.heartbeat();
    assertThat(login.wasEvicted()).isTrue();
    assertThat(login.mayReply()).isFalse();

    TestLogin reader = logIn();
    assertThat(reader.read()).isEqualTo(1);
    reader.close();
    assertThat(service.cacheLost).as("until a host is told").isTrue();

    TestLogin next = logIn();
    assertThat(next.flush()).isFalse();
    assertThat(next.flush()).isTrue();
    next.close();
    assertThat(service.cacheLost).isFalse();
  }

  @Test
  void anIdleVolumeIsClosedAfterAWhileAndABusyOneNever() throws Exception {
    TestLogin login = logIn();
    rig.clock.advance(Attachment.KEEP_IDLE);
    assertThat(isStillAttached()).isTrue();
    login.close();
    rig.clock.advance(Attachment.KEEP_IDLE.minusSeconds(1));
    assertThat(isStillAttached()).isTrue();

    tendUntil(() -> {
      rig.clock.advance(Duration.ofSeconds(1));
      return !isStillAttached();
    });
    assertThat(logIn().flush()).isTrue();
    assertThat(service.token).isEqualTo(2);
  }

  @Test
  void aHeartbeatBringsTheNewSize() throws IOException {
    TestLogin login = logIn();
    service.sizeBytes = 1 << 30;
    rig.heartbeat();
    attachments.tend();
    assertThat(login.capacityBytes()).isEqualTo(1 << 30);
  }

  @Test
  void aVolumeThatCannotBeOpenedIsHandedBack() throws IOException {
    rig.catalog.keyStatus = Status.UNAVAILABLE;
    assertThatThrownBy(this::logIn).isInstanceOf(UnavailableException.class);
    assertThat(service.inUse).isFalse();
    assertThat(isStillAttached()).isFalse();
  }

  @Test
  void stoppingEndsTheLoginsAndFlushes() throws IOException {
    TestLogin login = logIn();
    login.write(1);
    CompletableFuture<Void> closed = login.closeWhenEvicted();
    attachments.close();
    closed.join();

    assertThat(service.inUse).isFalse();
    assertThatThrownBy(this::logIn).hasMessageContaining("stopping");
    attachments = new Attachments(rig.leases, storage, rig.clock);
    assertThat(readUnderANewLease()).isEqualTo(1);
  }

  @Test
  void aVolumeLentToARewriteIsNeitherInUseNorIdleAndAHostCanJoin() throws Exception {
    try (LentVolume lent = lend()) {
      assertThat(service.inUse).isFalse();
      rig.clock.advance(Attachment.KEEP_IDLE);
      assertThat(isStillAttached()).isTrue();

      TestLogin login = logIn();
      assertThat(service.inUse).isTrue();
      assertThat(service.token).isEqualTo(lent.lease().getToken());
      assertThat(login.flush()).isTrue();
      login.close();
    }
    tendUntil(() -> {
      rig.clock.advance(Attachment.KEEP_IDLE);
      return !isStillAttached();
    });
  }

  @Test
  void aRewriteWaitsForNoLeaseThatIsInUse() {
    service.waits.add(Duration.ofMillis(1));
    assertThatThrownBy(this::lend).hasMessageContaining("another gateway");
    assertThat(service.token).isZero();
  }

  @Test
  void aHostKeepsItsDataAndItsBlockSizeAndStaleSettingsUndoNothing() throws IOException {
    TestLogin login = logIn();
    login.write(1);
    try (LentVolume lent = lend()) {
      assertThat(lent.reseal(settings(2, 16_384), 0).movedBytes()).isEqualTo(16_384);
      assertThat(lent.reseal(settings(1, 65_536), 0).movedBytes()).isZero();
      assertThat(lent.finishResealing()).isTrue();
    }
    assertThat(login.physicalBlockBytes()).isEqualTo(4096);
    assertThat(login.read()).isEqualTo(1);
  }

  private LentVolume lend() throws IOException {
    return attachments.lend(TestLogin.TARGET.id(), TestLogin.TARGET.name()).orElseThrow();
  }

  private static Volume settings(long revision, int blockBytes) {
    return Volume.newBuilder()
        .setRevision(revision)
        .setScheme("entropy")
        .setBlockBytes(blockBytes)
        .setKeyVersion(ByteString.copyFrom(new byte[16]))
        .build();
  }

  private TestLogin logIn() throws UnavailableException {
    return new TestLogin(attachments);
  }

  /** Sees only what was committed, and checks that no write cache counts as lost. */
  private int readUnderANewLease() throws UnavailableException {
    service.passLeaseOn();
    TestLogin login = logIn();
    assertThat(login.flush()).isTrue();
    return login.read();
  }

  private boolean isStillAttached() throws UnavailableException {
    rig.heartbeat();
    attachments.tend();
    rig.heartbeat();
    return service.leasesInLastHeartbeat > 0;
  }

  private void tendUntil(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      attachments.tend();
      Thread.sleep(20);
    }
  }
}
