package io.sealgate.gateway.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.sealgate.engine.UnavailableException;
import io.sealgate.iscsi.Targets;
import io.sealgate.scsi.Nexus;
import io.sealgate.scsi.Outcome;
import io.sealgate.scsi.Task;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Stands in for the transport: one admitted login, which uses the disk's first 4 KiB. */
final class TestLogin {
  static final Targets.Target TARGET =
      new Targets.Target(
          FakeVolumeService.VOLUME_ID, "iqn.2026-01.io.sealgate:disk", Optional.empty());
  private static final int BYTES = 4096;
  private static final int UNIT_ATTENTION = 6;

  private final CompletableFuture<Void> eviction = new CompletableFuture<>();
  private final Targets.Admission admission;
  private final Nexus nexus;

  TestLogin(Attachments attachments) throws UnavailableException {
    admission = attachments.admit(TARGET, "iqn.host", () -> eviction.complete(null)).orElseThrow();
    nexus = admission.device().connect("iqn.2026-01.io.sealgate.test:host,i,0x000000000001");
  }

  boolean mayReply() {
    return admission.mayReply();
  }

  boolean wasEvicted() {
    return eviction.isDone();
  }

  CompletableFuture<Void> closeWhenEvicted() {
    return eviction.thenRunAsync(this::close);
  }

  void close() {
    nexus.close().join();
    admission.close();
  }

  void write(int value) {
    byte[] block = new byte[BYTES];
    Arrays.fill(block, (byte) value);
    good(run(transfer(0x2a), block));
  }

  int read() {
    return good(run(transfer(0x28), new byte[0])).get(BYTES - 1);
  }

  boolean flush() {
    return run(Arrays.copyOf(new byte[] {0x35}, 16), new byte[0]).status() == Outcome.GOOD;
  }

  long capacityBytes() {
    ByteBuffer capacity = good(run(Arrays.copyOf(new byte[] {0x25}, 16), new byte[0]));
    return (capacity.getInt() + 1L) * capacity.getInt();
  }

  /** From READ CAPACITY (16), whose byte 13 has the exponent. */
  int physicalBlockBytes() {
    byte[] cdb = ByteBuffer.allocate(16).put((byte) 0x9e).put((byte) 0x10).putInt(10, 32).array();
    return 512 << (good(run(cdb, new byte[0])).get(13) & 0xf);
  }

  private static byte[] transfer(int opcode) {
    return ByteBuffer.allocate(16).put((byte) opcode).put(8, (byte) (BYTES / 512)).array();
  }

  private static ByteBuffer good(Outcome outcome) {
    assertThat(outcome.status()).isEqualTo(Outcome.GOOD);
    ByteBuffer data = ByteBuffer.wrap(ByteBufUtil.getBytes(outcome.dataIn()));
    outcome.dataIn().release();
    return data;
  }

  private Outcome run(byte[] cdb, byte[] dataOut) {
    CompletableFuture<Outcome> ended = new CompletableFuture<>();
    Task.Listener listener =
        new Task.Listener() {
          @Override
          public void completed(Outcome outcome) {
            ended.complete(outcome);
          }

          @Override
          public void aborted() {
            ended.cancel(false);
          }
        };
    Task task = nexus.enter(Nexus.DISK_LUN, cdb, Task.Attribute.SIMPLE, listener);
    task.start(Unpooled.wrappedBuffer(dataOut, 0, task.dataOutBytes()), dataOut.length);
    Outcome outcome = ended.orTimeout(1, TimeUnit.MINUTES).join();
    task.heard();
    return outcome.sense().filter(sense -> sense.toBytes()[2] == UNIT_ATTENTION).isPresent()
        ? run(cdb, dataOut)
        : outcome;
  }
}
