package io.sealgate.scsi;

import io.netty.buffer.ByteBuf;
import io.sealgate.scsi.ModePages.Settings;
import java.nio.ByteBuffer;

/** MODE SENSE and MODE SELECT (SPC-4), in their 6- and 10-byte forms. */
final class ModeCommands {
  private static final int CURRENT_VALUES = 0;
  private static final int CHANGEABLE_VALUES = 1;
  private static final int SAVED_VALUES = 3;
  private static final int ALL_PAGES = 0x3f;
  private static final int ALL_SUBPAGES = 0xff;
  private static final int WRITE_PROTECTED = 0x80;
  private static final int DPO_AND_FUA = 0x10;
  private static final int SHORT_DESCRIPTOR_BYTES = 8;
  private static final int LONG_DESCRIPTOR_BYTES = 16;

  private final Medium medium;
  private final ModePages pages;
  private final TaskSet tasks;

  ModeCommands(Medium medium, ModePages pages, TaskSet tasks) {
    this.medium = medium;
    this.pages = pages;
    this.tasks = tasks;
  }

  Plan sense(Cdb cdb) throws CommandFailure {
    int control = cdb.u8(2) >> 6;
    int asked = cdb.u8(2) & 0x3f;
    if (control == SAVED_VALUES) {
      throw CommandFailure.of(SenseCode.SAVING_PARAMETERS_NOT_SUPPORTED);
    }
    if (asked != ALL_PAGES && !ModePages.CODES.contains(asked)) {
      throw CommandFailure.invalidCdbField(2);
    }
    if (cdb.u8(3) != 0 && cdb.u8(3) != ALL_SUBPAGES) {
      throw CommandFailure.invalidCdbField(3);
    }
    return Plan.of(request ->
        request.reply(modeData(cdb, control, asked, request.nexus().isReadOnly()), cdb.count()));
  }

  private ByteBuffer modeData(Cdb cdb, int control, int asked, boolean readOnly) {
    Settings current = pages.current();
    ByteBuffer data = ByteBuffer.allocate(256).position(headerBytes(cdb));
    if (!cdb.has(1, 0x08)) { // DBD
      if (cdb.has(1, 0x10)) { // LLBAA
        data.putLong(medium.blocks()).putInt(0);
      } else {
        data.putInt((int) Math.min(medium.blocks(), 0xffff_ffffL));
      }
      data.putInt(Extent.BLOCK_BYTES);
    }
    int descriptorBytes = data.position() - headerBytes(cdb);
    for (int code : ModePages.CODES) {
      if (asked == ALL_PAGES || asked == code) {
        data.put(
            control == CHANGEABLE_VALUES
                ? ModePages.changeable(code)
                : pages.page(code, control == CURRENT_VALUES ? current : Settings.DEFAULT));
      }
    }
    data.flip();
    byte flags =
        (byte) (DPO_AND_FUA | (readOnly || current.writeProtected() ? WRITE_PROTECTED : 0));
    if (cdb.length() == 6) {
      return data.put(0, (byte) (data.limit() - 1)).put(2, flags).put(3, (byte) descriptorBytes);
    }
    return data.putShort(0, (short) (data.limit() - 2))
        .put(3, flags)
        .put(4, (byte) (descriptorBytes == LONG_DESCRIPTOR_BYTES ? 1 : 0))
        .putShort(6, (short) descriptorBytes);
  }

  Plan select(Cdb cdb) throws CommandFailure {
    int listBytes = (int) cdb.count();
    if (listBytes == 0) {
      return Plan.of(request -> {});
    }
    return new Plan(
        listBytes,
        request -> {
          ByteBuf list = request.parameters(listBytes);
          skipHeaderAndDescriptor(cdb, list);
          if (list.isReadable() && !cdb.has(1, 0x10)) { // PF: there are no vendor's pages
            throw CommandFailure.invalidCdbField(1);
          }
          Settings settings = pages.current();
          while (list.isReadable()) {
            settings = settings.with(readPage(list));
          }
          if (settings.writeProtected()) {
            medium.flushInPassing(request);
          }
          request.checkNotAborted();
          if (pages.set(settings)) {
            tasks.raise(SenseCode.MODE_PARAMETERS_CHANGED, nexus -> !nexus.equals(request.nexus()));
          }
        });
  }

  /** A block descriptor may only restate the block length. Its capacity is ignored. */
  private static void skipHeaderAndDescriptor(Cdb cdb, ByteBuf list) throws CommandFailure {
    boolean six = cdb.length() == 6;
    require(list, headerBytes(cdb));
    int descriptorBytes = six ? list.getUnsignedByte(3) : list.getUnsignedShort(6);
    list.skipBytes(headerBytes(cdb));
    if (descriptorBytes == 0) {
      return;
    }
    boolean longLba = !six && (list.getByte(4) & 1) != 0;
    if (descriptorBytes != (longLba ? LONG_DESCRIPTOR_BYTES : SHORT_DESCRIPTOR_BYTES)) {
      throw CommandFailure.invalidParameter(six ? 3 : 6);
    }
    require(list, descriptorBytes);
    int blockLengthAt = list.readerIndex() + descriptorBytes - Integer.BYTES;
    if (list.getInt(blockLengthAt) != Extent.BLOCK_BYTES) {
      throw CommandFailure.invalidParameter(blockLengthAt);
    }
    list.skipBytes(descriptorBytes);
  }

  /** The next page, which may differ from ours only in its changeable bits. */
  private byte[] readPage(ByteBuf list) throws CommandFailure {
    require(list, 2);
    int start = list.readerIndex();
    int code = list.getByte(start) & 0x7f;
    if (!ModePages.CODES.contains(code)) {
      throw CommandFailure.invalidParameter(start);
    }
    byte[] ours = pages.page(code, Settings.DEFAULT);
    if (list.getByte(start + 1) != ours[1]) {
      throw CommandFailure.invalidParameter(start + 1);
    }
    require(list, ours.length);
    byte[] page = new byte[ours.length];
    list.readBytes(page);
    byte[] changeable = ModePages.changeable(code);
    for (int i = 2; i < page.length; i++) {
      if (((page[i] ^ ours[i]) & ~changeable[i]) != 0) {
        throw CommandFailure.invalidParameter(start + i);
      }
    }
    return page;
  }

  private static void require(ByteBuf list, int bytes) throws CommandFailure {
    if (list.readableBytes() < bytes) {
      throw CommandFailure.of(SenseCode.PARAMETER_LIST_LENGTH_ERROR);
    }
  }

  private static int headerBytes(Cdb cdb) {
    return cdb.length() == 6 ? 4 : 8;
  }
}
