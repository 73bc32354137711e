package io.sealgate.iscsi;

import static io.sealgate.iscsi.Frame.FINAL;
import static io.sealgate.iscsi.Frame.IMMEDIATE;
import static io.sealgate.iscsi.Frame.NO_TAG;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.Arrays;
import java.util.stream.Stream;

/** A raw initiator on loopback. It checks the digests and the StatSN of all that it receives. */
final class Initiator implements AutoCloseable {
  static final String NAME = "iqn.2026-01.test:host";
  static final int SECURITY = 0x00;
  static final int SECURITY_TO_OPERATIONAL = 0x81;
  static final int OPERATIONAL = 0x04;
  static final int OPERATIONAL_TO_FULL = 0x87;

  /** Just short of the wrap, so that every test with a few commands crosses it. */
  int cmdSn = Integer.MAX_VALUE - 2;

  long isid;
  int tsih;
  boolean headerDigest;
  boolean dataDigest;

  private final Socket socket = new Socket();
  private final DataInputStream in;
  private int lastTag;
  private Integer nextStatSn;

  Initiator(int port, long isid) throws IOException {
    this.isid = isid;
    socket.setSoTimeout(10_000);
    socket.setTcpNoDelay(true);
    socket.setReceiveBufferSize(128 << 10);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  Frame loginRequest(int flags, String... pairs) {
    Frame request = new Frame(IMMEDIATE | Frame.LOGIN, flags, 0).withInt(24, cmdSn).withText(pairs);
    request.header.putLong(8, (isid << 16) | tsih);
    return request;
  }

  Frame loginStep(int flags, String... pairs) throws IOException {
    send(loginRequest(flags, pairs));
    return receive(Frame.LOGIN_RESPONSE);
  }

  /** A whole login to a target that needs no CHAP. */
  Frame loginTo(String target, String... pairs) {
    Stream<String> names = Stream.of("InitiatorName=" + NAME, "TargetName=" + target);
    return loginRequest(
        OPERATIONAL_TO_FULL, Stream.concat(names, Stream.of(pairs)).toArray(String[]::new));
  }

  Frame logIn(String... pairs) throws IOException {
    send(loginTo(FakeTargets.OPEN, pairs));
    Frame response = receive(Frame.LOGIN_RESPONSE);
    assertThat(response.loginStatus()).isZero();
    headerDigest = "CRC32C".equals(response.keys().get("HeaderDigest"));
    dataDigest = "CRC32C".equals(response.keys().get("DataDigest"));
    return response;
  }

  /** The disk greets each new session with one. */
  void takeUnitAttention() throws IOException {
    assertThat(run(testUnitReady()).sense()).startsWith("06/29");
  }

  /** A request with the next tag and, unless it is immediate, the next CmdSN. */
  Frame request(int opcode, int flags) {
    return new Frame(opcode, flags, ++lastTag)
        .withInt(24, (opcode & IMMEDIATE) != 0 ? cmdSn : cmdSn++);
  }

  Frame testUnitReady() {
    return request(Frame.COMMAND, FINAL | 1);
  }

  Frame read(int offsetBytes, int bytes) {
    return transfer(0x28, Frame.READ, offsetBytes, bytes);
  }

  Frame write(int offsetBytes, int bytes) {
    return transfer(0x2a, Frame.WRITE, offsetBytes, bytes);
  }

  Frame write(int offsetBytes, byte[] immediate) {
    return write(offsetBytes, immediate.length).withData(immediate);
  }

  Frame function(int code) {
    return request(IMMEDIATE | Frame.TASK_REQUEST, FINAL | code).withInt(20, NO_TAG);
  }

  Frame abort(Frame command) {
    return function(1).withInt(20, command.tag()).withInt(32, command.intAt(24));
  }

  Frame text(String... pairs) {
    return request(Frame.TEXT, FINAL).withInt(20, NO_TAG).withText(pairs);
  }

  Frame logout(int reason) {
    return request(IMMEDIATE | Frame.LOGOUT, FINAL | reason);
  }

  Frame ping() {
    return request(IMMEDIATE | Frame.NOP_OUT, FINAL).withInt(20, NO_TAG);
  }

  /** Shows that the target has handled all that was sent, and has sent nothing else. */
  Frame assertQuiet() throws IOException {
    Frame ping = send(ping());
    Frame pong = receive(Frame.NOP_IN);
    assertThat(pong.tag()).isEqualTo(ping.tag());
    return pong;
  }

  static Frame dataOut(int tag, int transferTag, int dataSn, int offset, byte[] data) {
    return new Frame(Frame.DATA_OUT, FINAL, tag)
        .withInt(20, transferTag)
        .withInt(36, dataSn)
        .withInt(40, offset)
        .withData(data);
  }

  void sendBurst(int tag, int transferTag, byte[] all, int from, int to, int segmentBytes)
      throws IOException {
    for (int at = from, dataSn = 0; at < to; at += segmentBytes) {
      int end = Math.min(to, at + segmentBytes);
      Frame part = dataOut(tag, transferTag, dataSn++, at, Arrays.copyOfRange(all, at, end));
      send(part.withByte(1, end == to ? FINAL : 0));
    }
  }

  void answer(Frame r2t, byte[] all) throws IOException {
    int end = r2t.offset() + r2t.desiredBytes();
    sendBurst(r2t.tag(), r2t.transferTag(), all, r2t.offset(), end, 128 << 10);
  }

  /** Sends a command that needs no R2T, and returns its status. */
  Frame run(Frame command) throws IOException {
    send(command);
    Frame status = receive(Frame.STATUS);
    assertThat(status.tag()).isEqualTo(command.tag());
    return status;
  }

  byte[] readBack(int offsetBytes, int bytes) throws IOException {
    send(read(offsetBytes, bytes));
    var all = new ByteArrayOutputStream();
    Frame part;
    do {
      part = receive(Frame.DATA_IN);
      assertThat(part.offset()).isEqualTo(all.size());
      all.writeBytes(part.data);
    } while (!part.hasStatus());
    return all.toByteArray();
  }

  Frame send(Frame frame) throws IOException {
    sendBytes(frame.encode(headerDigest, dataDigest));
    return frame;
  }

  void sendBytes(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  Frame receive(int opcode) throws IOException {
    Frame frame = receive();
    assertThat(frame.opcode()).as("the opcode").isEqualTo(opcode);
    return frame;
  }

  Frame receive() throws IOException {
    Frame frame = new Frame(readDigested(48, headerDigest));
    int length = frame.intAt(4);
    if (length > 0) {
      frame.data = Arrays.copyOf(readDigested((length + 3) & ~3, dataDigest), length);
    }
    if (frame.opcode() != Frame.DATA_IN || frame.hasStatus()) {
      if (nextStatSn != null) {
        assertThat(frame.statSn()).as("StatSN").isEqualTo(nextStatSn);
      }
      boolean keeps =
          frame.opcode() == Frame.R2T || (frame.opcode() == Frame.NOP_IN && frame.tag() == NO_TAG);
      nextStatSn = frame.statSn() + (keeps ? 0 : 1);
    }
    return frame;
  }

  /** The target closes the connection with not a byte more. */
  void assertClosed() throws IOException {
    assertThat(awaitAnswerOrEnd()).as("the next byte").isEqualTo(-1);
  }

  /** Returns the next byte, or -1 at the end. */
  int awaitAnswerOrEnd() throws IOException {
    try {
      return in.read();
    } catch (SocketException reset) {
      return -1;
    }
  }

  /** Ends the stream, and reads until the target has ended its own. */
  void hangUp() throws IOException {
    socket.shutdownOutput();
    in.readAllBytes();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private Frame transfer(int operation, int direction, int offsetBytes, int bytes) {
    Frame command = request(Frame.COMMAND, FINAL | direction | 1).withInt(20, bytes);
    command.withByte(32, operation).withInt(34, offsetBytes / 512);
    command.header.putShort(39, (short) (bytes / 512));
    return command;
  }

  private byte[] readDigested(int length, boolean digested) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    if (digested) {
      assertThat(Integer.reverseBytes(in.readInt())).isEqualTo(Frame.digest(bytes, 0, length));
    }
    return bytes;
  }
}
