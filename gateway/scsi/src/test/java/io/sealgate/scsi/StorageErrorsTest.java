package io.sealgate.scsi;

import static io.sealgate.scsi.Host.SYNCHRONIZE_CACHE;
import static io.sealgate.scsi.Host.await;
import static io.sealgate.scsi.Host.blocks;
import static io.sealgate.scsi.Host.read;
import static io.sealgate.scsi.Host.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.FullException;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.volume.CacheLostException;
import io.sealgate.engine.volume.DetachedException;
import io.sealgate.scsi.MemoryDevice.Call;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class StorageErrorsTest {
  private static final String WRITE_FUA = "2a 08 00000000 00 0001 00";
  private static final String COMPARE_AND_WRITE_FUA = "89 08 0000000000000000 000000 01 00 00";

  private final IOException away = new UnavailableException("the backend is away");

  private final MemoryDevice device = new MemoryDevice(1L << 50, 4096, true);
  private final Host host = hostWith(Duration.ofHours(1));
  private final Host impatient = hostWith(Duration.ofMillis(30));

  private Host hostWith(Duration patience) {
    return Host.loggedIn(
        new ScsiDisk(device, Host.IDENTITY, new MemoryReservations(), patience), "a");
  }

  private void fail(Call which, int times, IOException failure) {
    var left = new AtomicInteger(times);
    device.hook((call, offset, length) -> {
      if (call == which && left.getAndDecrement() > 0) {
        throw failure;
      }
    });
  }

  /** Like a device that reads in any order, names the last bad block of a range. */
  private void damage(long... descendingLbas) {
    device.hook((call, offset, length) -> {
      for (long lba : descendingLbas) {
        if (offset < lba * 512 + 4096 && lba * 512 < offset + length) {
          throw new IntegrityException("a tag is wrong", lba * 512, 4096);
        }
      }
    });
  }

  @Test
  void damageIsAMediumErrorAtTheFirstBadBlockAfterOnlyVerifiedBytes() {
    host.good(write(0, 64), blocks(64, 1));
    damage(40, 16);

    Reply across = host.call(read(2, 60));
    assertThat(across.status()).isEqualTo("03/11/00");
    assertThat(across.information()).isEqualTo(16);
    assertThat(across.data()).isEqualTo(blocks(14, 1));

    Reply inside = host.call(read(19, 2));
    assertThat(inside.information()).isEqualTo(19);
    assertThat(inside.data()).isEmpty();

    assertThat(host.call("2f 00 00000000 00 0040 00").information()).isEqualTo(16);
    assertThat(host.good(read(24, 16))).isEqualTo(blocks(16, 1));
  }

  @Test
  void anAddressTooLargeForFixedSenseIsLeftOut() {
    damage((1L << 32) + 8);

    Reply reply = host.call(read(1L << 32, 16));

    assertThat(reply.status()).isEqualTo("03/11/00");
    assertThat(reply.information()).isEqualTo(-1);
  }

  @Test
  void aWriteThatMeetsDamageClaimsNoBlockAsWritten() {
    damage(16);

    Reply reply = host.call(write(0, 17), blocks(17, 1));

    assertThat(reply.status()).isEqualTo("03/11/00");
    assertThat(reply.information()).isZero();
  }

  @Test
  void aFullBackendFailsWritesAndServesReads() {
    host.good(write(0, 1), blocks(1, 1));
    fail(Call.WRITE, 1, new FullException("no room"));

    assertThat(host.status(write(0, 1), blocks(1, 2))).isEqualTo("07/27/07");
    assertThat(host.good(read(0, 1))).isEqualTo(blocks(1, 1));
  }

  @Test
  void aPassingFaultIsWaitedOut() {
    fail(Call.UPDATE, 2, away);
    host.good(COMPARE_AND_WRITE_FUA, blocks(1, 0), blocks(1, 1));

    fail(Call.READ, 2, away);
    assertThat(host.good(read(0, 1))).isEqualTo(blocks(1, 1));
  }

  @Test
  void aLastingFaultIsBusyAndReturnsNoData() {
    fail(Call.READ, Integer.MAX_VALUE, away);

    Reply reply = impatient.call(read(0, 1));

    assertThat(reply.status()).isEqualTo("BUSY");
    assertThat(reply.data()).isEmpty();
  }

  @Test
  void anAbortEndsTheWait() {
    var failed = new CompletableFuture<Void>();
    device.hook((call, offset, length) -> {
      failed.complete(null);
      throw away;
    });
    Host.Sent sent = host.send(write(0, 1), blocks(1, 1));
    await(failed);

    await(sent.task().abort());

    assertThat(sent.reply().status()).isEqualTo("ABORTED");
  }

  @Test
  void aCompareAndWriteThatTookEffectIsNeitherRepeatedNorBusy() {
    fail(Call.FLUSH, 3, away);
    impatient.good(COMPARE_AND_WRITE_FUA, blocks(1, 0), blocks(1, 1));

    fail(Call.FLUSH, 3, away);
    assertThat(impatient.status(WRITE_FUA, blocks(1, 1))).isEqualTo("BUSY");
  }

  @Test
  void aLostCacheIsACurrentHardwareError() {
    fail(Call.FLUSH, 1, new CacheLostException());
    assertThat(host.call(SYNCHRONIZE_CACHE).sense()).isEqualTo(Sense.of(4, 0x0c, 0).toBytes());
    host.good(SYNCHRONIZE_CACHE);

    fail(Call.FLUSH, 1, new CacheLostException());
    assertThat(host.status(WRITE_FUA, blocks(1, 1))).isEqualTo("04/0c/00");
  }

  @Test
  void aReadWithFuaLeavesTheLossForTheNextFlush() {
    fail(Call.FLUSH, 1, new CacheLostException());

    host.good("28 08 00000000 00 0001 00");

    assertThat(host.status(SYNCHRONIZE_CACHE)).isEqualTo("04/0c/00");
    host.good(SYNCHRONIZE_CACHE);
  }

  @Test
  void anAbortedFlushLeavesTheLossForTheNext() {
    var flushing = new CompletableFuture<Void>();
    var aborted = new CompletableFuture<Void>();
    device.hook((call, offset, length) -> {
      if (flushing.complete(null)) {
        await(aborted);
        throw new CacheLostException();
      }
    });
    Host.Sent first = host.send(SYNCHRONIZE_CACHE);
    await(flushing);
    CompletableFuture<Void> ended = first.task().abort();
    aborted.complete(null);
    await(ended);

    assertThat(first.reply().status()).isEqualTo("ABORTED");
    assertThat(host.status(SYNCHRONIZE_CACHE)).isEqualTo("04/0c/00");
  }

  @Test
  void aFlushAbortedWithItsStatusOnTheWayLeavesTheLossForTheNext() {
    fail(Call.FLUSH, 1, new CacheLostException());
    Host.Sent first = host.send(SYNCHRONIZE_CACHE);
    first.reply();

    await(first.task().abort());

    assertThat(host.status(SYNCHRONIZE_CACHE)).isEqualTo("04/0c/00");
    host.good(SYNCHRONIZE_CACHE);
  }

  @Test
  void aDetachedDeviceGivesNoStatus() {
    fail(Call.READ, 1, new DetachedException("the lease has passed on"));

    assertThat(host.status(read(0, 1))).isEqualTo("ABORTED");
  }

  @Test
  void aBugIsAHardwareErrorForThatCommandOnly() {
    device.hook((call, offset, length) -> {
      if (offset == 0) {
        throw new IllegalStateException("on purpose");
      }
    });
    assertThat(host.status(read(0, 1))).isEqualTo("04/44/00");
    host.good(read(1, 1));

    fail(Call.READ, 1, new IOException("on purpose"));
    assertThat(host.status(read(0, 1))).isEqualTo("04/44/00");
  }
}
