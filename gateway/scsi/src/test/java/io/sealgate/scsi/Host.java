package io.sealgate.scsi;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.sealgate.scsi.Task.Attribute;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** An initiator that calls a nexus as a transport does. Commands are written in hexadecimal. */
final class Host {
  static final String TEST_UNIT_READY = "00 00 00 00 00 00";
  static final String SYNCHRONIZE_CACHE = "35 00 00000000 00 0000 00";
  static final ScsiDisk.Identity IDENTITY =
      new ScsiDisk.Identity(
          UUID.fromString("01234567-89ab-4def-8123-00000000ffff"), "iqn.2026-01.io.sealgate:disk");

  final String port;
  final Nexus nexus;

  /** A command that has entered the task set. */
  record Sent(Task task, CompletableFuture<Reply> future) {
    Sent start(byte[] data) {
      int at = 7; // so that code which ignores the array's offset or the reader's index fails
      int length = Math.min(data.length, task.dataOutBytes());
      ByteBuf buffer = Unpooled.buffer(length + at).writeZero(at).writeBytes(data, 0, length);
      task.start(buffer.slice(3, length + at - 3).skipBytes(at - 3), data.length);
      return new Sent(
          task, future.whenComplete((reply, e) -> assertThat(buffer.refCnt()).isZero()));
    }

    Reply reply() {
      return await(future);
    }
  }

  Host(ScsiTarget disk, String name) {
    port = "iqn.2026-01.test:" + name + ",i,0x00023d000001";
    nexus = disk.connect(port);
  }

  /** Has already heard the unit attention that every login gets. */
  static Host loggedIn(ScsiTarget disk, String name) {
    Host host = new Host(disk, name);
    assertThat(host.status(TEST_UNIT_READY)).isEqualTo("06/29/00");
    return host;
  }

  static ScsiDisk diskOn(MemoryDevice device) {
    return new ScsiDisk(device, IDENTITY, new MemoryReservations());
  }

  static <T> T await(CompletableFuture<T> future) {
    return future.copy().orTimeout(60, TimeUnit.SECONDS).join();
  }

  static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replace(" ", ""));
  }

  static byte[] blocks(int count, int value) {
    byte[] bytes = new byte[count * 512];
    Arrays.fill(bytes, (byte) value);
    return bytes;
  }

  static byte[] concat(byte[]... parts) {
    return ByteBufUtil.getBytes(Unpooled.wrappedBuffer(parts));
  }

  static String read(long lba, int blocks) {
    return "88 00 %016x %08x 00 00".formatted(lba, blocks);
  }

  static String write(long lba, int blocks) {
    return "8a 00 %016x %08x 00 00".formatted(lba, blocks);
  }

  Sent enter(long lun, String cdb, Attribute attribute) {
    var future = new CompletableFuture<Reply>();
    Task task =
        nexus.enter(
            lun,
            hex(cdb),
            attribute,
            new Task.Listener() {
              @Override
              public void completed(Outcome outcome) {
                future.complete(Reply.of(outcome));
              }

              @Override
              public void aborted() {
                future.complete(Reply.ABORTED);
              }
            });
    return new Sent(task, future);
  }

  Sent send(Attribute attribute, String cdb, byte[]... data) {
    return enter(Nexus.DISK_LUN, cdb, attribute).start(concat(data));
  }

  Sent send(String cdb, byte[]... data) {
    return send(Attribute.SIMPLE, cdb, data);
  }

  Reply call(String cdb, byte[]... data) {
    Sent sent = send(cdb, data);
    Reply reply = sent.reply();
    sent.task().heard();
    return reply;
  }

  String status(String cdb, byte[]... data) {
    return call(cdb, data).status();
  }

  /** Expects GOOD, and returns the data. */
  byte[] good(String cdb, byte[]... data) {
    Reply reply = call(cdb, data);
    assertThat(reply.status()).as(cdb).isEqualTo("GOOD");
    return reply.data();
  }
}
