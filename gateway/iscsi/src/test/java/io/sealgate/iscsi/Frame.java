package io.sealgate.iscsi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/** A PDU in either direction, by the offsets of RFC 7143 and with none of the target's code. */
final class Frame {
  static final int NOP_OUT = 0x00;
  static final int COMMAND = 0x01;
  static final int TASK_REQUEST = 0x02;
  static final int LOGIN = 0x03;
  static final int TEXT = 0x04;
  static final int DATA_OUT = 0x05;
  static final int LOGOUT = 0x06;
  static final int SNACK = 0x10;
  static final int NOP_IN = 0x20;
  static final int STATUS = 0x21;
  static final int TASK_RESPONSE = 0x22;
  static final int LOGIN_RESPONSE = 0x23;
  static final int TEXT_RESPONSE = 0x24;
  static final int DATA_IN = 0x25;
  static final int LOGOUT_RESPONSE = 0x26;
  static final int R2T = 0x31;
  static final int REJECT = 0x3f;

  static final int IMMEDIATE = 0x40;
  static final int FINAL = 0x80;
  static final int CONTINUE = 0x40;
  static final int READ = 0x40;
  static final int WRITE = 0x20;
  static final int NO_TAG = -1;

  final ByteBuffer header;
  byte[] data = new byte[0];

  Frame(byte[] header) {
    this.header = ByteBuffer.wrap(header);
  }

  Frame(int opcode, int flags, int tag) {
    this(new byte[48]);
    withByte(0, opcode).withByte(1, flags).withInt(16, tag);
  }

  Frame withByte(int at, int value) {
    header.put(at, (byte) value);
    return this;
  }

  Frame withInt(int at, int value) {
    header.putInt(at, value);
    return this;
  }

  Frame withData(byte[] bytes) {
    data = bytes;
    return this;
  }

  Frame withText(String... pairs) {
    return withData(pairs.length == 0 ? data : (String.join("\0", pairs) + "\0").getBytes(UTF_8));
  }

  Frame ordered() {
    return withByte(1, (flags() & ~7) | 2);
  }

  int byteAt(int at) {
    return header.get(at) & 0xff;
  }

  int intAt(int at) {
    return header.getInt(at);
  }

  int opcode() {
    return byteAt(0) & 0x3f;
  }

  int flags() {
    return byteAt(1);
  }

  boolean isFinal() {
    return (flags() & FINAL) != 0;
  }

  /** The result of a task management function or a logout, or the reason of a reject. */
  int code() {
    return byteAt(2);
  }

  int status() {
    return byteAt(3);
  }

  boolean hasStatus() {
    return opcode() == STATUS || (opcode() == DATA_IN && (flags() & 1) != 0);
  }

  int loginStatus() {
    return header.getChar(36);
  }

  int tag() {
    return intAt(16);
  }

  int transferTag() {
    return intAt(20);
  }

  int statSn() {
    return intAt(24);
  }

  int windowSize() {
    return intAt(32) - intAt(28) + 1;
  }

  int dataSn() {
    return intAt(36);
  }

  int offset() {
    return intAt(40);
  }

  int desiredBytes() {
    return intAt(44);
  }

  String residual() {
    return switch (flags() & 6) {
      case 0 -> intAt(44) == 0 ? "none" : "unflagged";
      case 2 -> "under " + Integer.toUnsignedString(intAt(44));
      case 4 -> "over " + intAt(44);
      default -> "both";
    };
  }

  /** Fixed-format sense as key/code/qualifier. */
  String sense() {
    return "%02x/%02x/%02x".formatted(data[2 + 2], data[2 + 12], data[2 + 13]);
  }

  List<String> pairs() {
    return data.length == 0 ? List.of() : List.of(new String(data, UTF_8).split("\0", 0));
  }

  Map<String, String> keys() {
    Map<String, String> keys = new LinkedHashMap<>();
    pairs().stream().map(pair -> pair.split("=", 2)).forEach(pair -> keys.put(pair[0], pair[1]));
    return keys;
  }

  byte[] encode(boolean headerDigest, boolean dataDigest) {
    header.putInt(4, data.length);
    int padded = (data.length + 3) & ~3;
    boolean digestsData = dataDigest && padded > 0;
    ByteBuffer out =
        ByteBuffer.allocate(48 + (headerDigest ? 4 : 0) + padded + (digestsData ? 4 : 0))
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(header.array());
    if (headerDigest) {
      out.putInt(digest(header.array(), 0, 48));
    }
    int start = out.position();
    out.put(data).position(start + padded);
    if (digestsData) {
      out.putInt(digest(out.array(), start, padded));
    }
    return out.array();
  }

  static int digest(byte[] bytes, int at, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, at, length);
    return (int) crc.getValue();
  }
}
