package io.sealgate.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** An iSCSI protocol data unit without digests (RFC 7143, 11.2). */
final class Pdu {
  private static final int HEADER_BYTES = 48;

  private final byte[] header;
  private final byte[] data;

  private Pdu(byte[] header, byte[] data) {
    this.header = header;
    this.data = data;
  }

  static Pdu of(int opcode, int flags, byte[] data) {
    Pdu pdu = new Pdu(new byte[HEADER_BYTES], data);
    pdu.header().put((byte) opcode).put((byte) flags).putInt(4, data.length);
    return pdu;
  }

  static Pdu read(DataInputStream in) throws IOException {
    byte[] header = new byte[HEADER_BYTES];
    in.readFully(header);
    byte[] data = new byte[ByteBuffer.wrap(header).getInt(4) & 0xffffff];
    in.readFully(data);
    in.skipNBytes(-data.length & 3);
    return new Pdu(header, data);
  }

  void write(OutputStream out) throws IOException {
    int paddedBytes = (data.length + 3) & ~3;
    out.write(ByteBuffer.allocate(HEADER_BYTES + paddedBytes).put(header).put(data).array());
  }

  /** A view, through which the header may be changed. */
  ByteBuffer header() {
    return ByteBuffer.wrap(header);
  }

  byte[] data() {
    return data;
  }

  int opcode() {
    return header[0] & 0x3f;
  }

  Map<String, String> keys() {
    return Arrays.stream(new String(data, UTF_8).split("\0", -1))
        .filter(pair -> !pair.isEmpty())
        .map(pair -> pair.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
