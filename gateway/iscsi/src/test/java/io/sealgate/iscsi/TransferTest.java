package io.sealgate.iscsi;

import static io.sealgate.iscsi.Frame.FINAL;
import static io.sealgate.iscsi.Frame.NO_TAG;
import static io.sealgate.iscsi.Initiator.dataOut;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransferTest extends ServerFixture {
  private static final int SIMPLE_WRITE_WITH_MORE = Frame.WRITE | 1;

  @Test
  void aFirstBurstNeedsNoR2t() throws IOException {
    Initiator host = loggedIn(LARGE_BURSTS);
    byte[] data = randomBytes(256 * KIB);

    Frame status = host.run(host.write(512, data));

    assertThat(status.status()).isZero();
    assertThat(status.residual()).isEqualTo("none");
    assertThat(status.windowSize()).isEqualTo(128);
    assertThat(host.readBack(512, data.length)).isEqualTo(data);
  }

  @ParameterizedTest
  @CsvSource({"None, None", "CRC32C, None", "None, CRC32C", "CRC32C, CRC32C"})
  void takesImmediateAndUnsolicitedDataAndRoundsOfR2ts(String header, String payload)
      throws IOException {
    Initiator host =
        loggedIn(
            "HeaderDigest=" + header,
            "DataDigest=" + payload,
            "InitialR2T=No",
            "FirstBurstLength=65536",
            "MaxBurstLength=262144",
            "MaxOutstandingR2T=2");
    byte[] data = randomBytes(1280 * KIB);
    Frame write = host.write(0, data.length).withByte(1, SIMPLE_WRITE_WITH_MORE);

    host.send(write.withData(Arrays.copyOf(data, 1001)));
    host.sendBurst(write.tag(), NO_TAG, data, 1001, 64 * KIB, 8191);
    List<Frame> r2ts = new ArrayList<>(List.of(host.receive(Frame.R2T), host.receive(Frame.R2T)));
    host.assertQuiet();
    for (int i = 0; i < 5; i++) {
      host.answer(r2ts.get(i), data);
      if (i < 3) {
        r2ts.add(host.receive(Frame.R2T));
      }
    }
    Frame status = host.receive(Frame.STATUS);

    assertThat(r2ts).extracting(Frame::dataSn).containsExactly(0, 1, 2, 3, 4);
    assertThat(r2ts).extracting(r -> r.offset() / KIB).containsExactly(64, 320, 576, 832, 1088);
    assertThat(status.status()).isZero();
    assertThat(status.dataSn()).as("ExpDataSN").isEqualTo(5);
    assertThat(host.readBack(0, data.length)).isEqualTo(data);
  }

  @Test
  void splitsDataInBySegmentAndBurstAndEndsWithTheStatus() throws IOException {
    Initiator host = loggedIn("MaxRecvDataSegmentLength=1000", "MaxBurstLength=1536");
    List<String> parts = new ArrayList<>();

    host.send(host.read(0, 3584));
    for (int i = 0; i < 5; i++) {
      Frame part = host.receive(Frame.DATA_IN);
      parts.add(
          "%d %d+%d %02x".formatted(part.dataSn(), part.offset(), part.data.length, part.flags()));
    }

    assertThat(parts)
        .containsExactly(
            "0 0+1000 00", "1 1000+536 80", "2 1536+1000 00", "3 2536+536 80", "4 3072+512 81");
    host.assertQuiet();
  }

  @ParameterizedTest
  @CsvSource({
    "1024, 1024, 1024, none",
    "1024, 200, 200, over 824",
    "1024, 0, 0, over 1024",
    "1024, 10000, 1024, under 8976",
    "1024, -1, 1024, under 4294966271",
    "0, 0, 0, none",
    "0, 512, 0, under 512"
  })
  void aReadMovesTheSmallerAmount(int asked, int expected, int moved, String residual)
      throws IOException {
    Initiator host = loggedIn();
    host.send(host.read(0, asked).withInt(20, expected));
    Frame reply = host.receive();

    assertThat(reply.hasStatus()).isTrue();
    assertThat(reply.status()).isZero();
    assertThat(reply.data).hasSize(moved);
    assertThat(reply.residual()).isEqualTo(residual);
  }

  @ParameterizedTest
  @CsvSource({
    "1024, 512, 512, over 512",
    "512, 0, 0, over 512",
    "512, 2048, 512, under 1536",
    "0, 512, 0, under 512"
  })
  void aWriteMovesTheSmallerAmount(int asked, int offered, int moved, String residual)
      throws IOException {
    Initiator host = loggedIn();
    byte[] data = randomBytes(offered);

    Frame status = host.run(host.write(0, asked).withInt(20, offered).withData(data));

    assertThat(status.status()).isZero();
    assertThat(status.residual()).isEqualTo(residual);
    assertThat(device.peek(0, 2048)).isEqualTo(Arrays.copyOf(Arrays.copyOf(data, moved), 2048));
  }

  @Test
  void asksForNoMoreThanTheCommandTakes() throws IOException {
    Initiator host = loggedIn();
    host.send(host.write(0, 512).withInt(20, 8192));
    assertThat(host.receive(Frame.R2T).desiredBytes()).isEqualTo(512);
  }

  @Test
  void aRefusedWriteIsAnsweredAfterItsUnsolicitedData() throws IOException {
    Initiator host = loggedIn(LARGE_BURSTS);
    Frame pastTheEnd = host.send(host.write(8 * MIB, 1024).withByte(1, SIMPLE_WRITE_WITH_MORE));
    host.assertQuiet();

    host.send(dataOut(pastTheEnd.tag(), NO_TAG, 0, 0, new byte[1024]));

    Frame status = host.receive(Frame.STATUS);
    assertThat(status.status()).isEqualTo(2);
    assertThat(status.sense()).isEqualTo("05/21/00");
    assertThat(status.residual()).isEqualTo("under 1024");
  }

  @Test
  void passesTheLunOn() throws IOException {
    Initiator host = loggedIn();
    assertThat(host.run(host.testUnitReady().withByte(9, 1)).sense()).isEqualTo("05/25/00");
  }

  @ParameterizedTest
  @CsvSource({
    "0, 512, 512, 0b/47/05",
    "27, 512, 512, 0b/47/05",
    "-1, 512, 512, 0b/47/05",
    "1, 0, 512, 0b/0c/0d",
    "1, 516, 508, 0b/0c/0d",
    "1, -4, 512, 0b/0c/0d",
    "1, 512, 1024, 0b/0c/0d",
    "1, 512, 256, 0b/0c/0d"
  })
  void dataOutOfPlaceFailsTheWrite(int dataSn, int offset, int length, String sense)
      throws IOException {
    Initiator host = loggedIn();
    Frame write = host.send(host.write(0, 1024));
    int transferTag = host.receive(Frame.R2T).transferTag();

    host.send(dataOut(write.tag(), transferTag, 0, 0, randomBytes(512)).withByte(1, 0));
    host.send(dataOut(write.tag(), transferTag, dataSn, offset, randomBytes(length)));

    assertThat(host.receive(Frame.STATUS).sense()).isEqualTo(sense);
    assertThat(host.readBack(0, 1024)).containsOnly(0);
  }

  @ParameterizedTest
  @CsvSource({"ImmediateData=No, 1024", "FirstBurstLength=512, 1024", "ImmediateData=Yes, 2048"})
  void immediateDataThatWasNotAgreedFailsTheWrite(String agreed, int bytes) throws IOException {
    Initiator host = loggedIn(agreed);
    assertThat(host.run(host.write(0, 1024).withData(randomBytes(bytes))).sense())
        .isEqualTo("0b/0c/0c");
    assertThat(device.calls()).isZero();
  }

  @Test
  void unsolicitedDataThatWasNotAgreedFailsTheWrite() throws IOException {
    Initiator host = loggedIn("InitialR2T=Yes");
    Frame write = host.send(host.write(0, 512).withByte(1, SIMPLE_WRITE_WITH_MORE));
    host.send(dataOut(write.tag(), NO_TAG, 0, 0, randomBytes(512)));
    assertThat(host.receive(Frame.STATUS).sense()).isEqualTo("0b/0c/0c");
    assertThat(device.calls()).isZero();
  }

  @Test
  void damagedDataOutFailsOnlyItsWrite() throws IOException {
    Initiator host = loggedIn("DataDigest=CRC32C");
    Frame write = host.send(host.write(0, 1024));
    int transferTag = host.receive(Frame.R2T).transferTag();
    byte[] damaged =
        dataOut(write.tag(), transferTag, 0, 0, randomBytes(512))
            .withByte(1, 0)
            .encode(false, true);
    damaged[100] ^= 1;

    host.sendBytes(damaged);
    Frame reject = host.receive(Frame.REJECT);
    host.assertQuiet();
    host.send(dataOut(write.tag(), transferTag, 1, 512, randomBytes(512)));

    assertThat(reject.code()).isEqualTo(0x02);
    assertThat(reject.data).isEqualTo(Arrays.copyOf(damaged, 48));
    assertThat(host.receive(Frame.STATUS).sense()).isEqualTo("0b/47/05");
    assertThat(host.readBack(0, 1024)).containsOnly(0);
  }

  @Test
  void aDamagedCommandIsNeverRun() throws IOException {
    for (int at : new int[] {35, 60}) {
      Initiator host = loggedIn("HeaderDigest=CRC32C", "DataDigest=CRC32C");
      byte[] damaged = host.write(0, randomBytes(512)).encode(true, true);
      damaged[at] ^= 1;
      host.sendBytes(damaged);
      if (at > 48) {
        assertThat(host.receive(Frame.REJECT).code()).isEqualTo(0x02);
      }
      host.assertClosed();
    }
    assertThat(device.calls()).isZero();
  }

  @Test
  void ignoresCommandsOutsideTheWindow() throws IOException {
    Initiator host = loggedIn();
    for (int distance : new int[] {-1, 128, Integer.MIN_VALUE}) {
      host.send(new Frame(Frame.COMMAND, FINAL, 99).withInt(24, host.cmdSn + distance));
    }
    assertThat(host.run(host.testUnitReady()).status()).isZero();
    host.assertQuiet();
  }

  @Test
  void theWindowHoldsADeepQueueAndNoMore() throws Exception {
    Initiator host = loggedIn();
    byte[] disk = randomBytes(128 * 4096);
    device.poke(0, disk);
    device.hold();
    int firstTag = host.send(host.read(0, 4096)).tag();
    for (int i = 1; i < 128; i++) {
      host.send(host.read(i * 4096, 4096));
    }
    await(() -> device.calls() == 128);
    host.send(new Frame(Frame.COMMAND, FINAL, 999).withInt(24, host.cmdSn));
    assertThat(host.assertQuiet().windowSize()).isZero();

    device.letGo();

    for (int i = 1; i <= 128; i++) {
      Frame reply = host.receive(Frame.DATA_IN);
      assertThat(reply.data).isEqualTo(device.peek((reply.tag() - firstTag) * 4096, 4096));
      assertThat(reply.windowSize()).isEqualTo(i);
    }
    host.assertQuiet();
  }

  @Test
  void immediateCommandsAreLimited() throws IOException {
    Initiator host = loggedIn();
    device.hold();
    for (int i = 0; i < 137; i++) {
      host.send(host.read(0, 512).withByte(0, Frame.IMMEDIATE | Frame.COMMAND));
    }
    assertThat(host.receive(Frame.REJECT).code()).isEqualTo(0x06);
    host.assertQuiet();
  }

  @Test
  void aGapInTheNumberingEndsTheSession() throws IOException {
    Initiator host = loggedIn();
    host.cmdSn++;
    host.send(host.write(0, randomBytes(512)));
    assertThat(host.receive(Frame.REJECT).code()).isEqualTo(0x04);
    host.assertClosed();
    assertThat(device.calls()).isZero();
  }

  @Test
  void aTagInUseEndsTheSession() throws IOException {
    Initiator host = loggedIn();
    device.hold();
    Frame first = host.send(host.read(0, 512));
    host.send(host.read(0, 512).withInt(16, first.tag()));
    assertThat(host.receive(Frame.REJECT).code()).isEqualTo(0x07);
    host.assertClosed();
  }

  @Test
  void rejectsSnackAndUnknownOpcodesAndGoesOn() throws IOException {
    Initiator host = loggedIn();
    host.send(new Frame(Frame.SNACK, FINAL, 1));
    assertThat(host.receive(Frame.REJECT).code()).isEqualTo(0x04);
    host.send(new Frame(0x1c, FINAL, 1).withData(new byte[5]));
    assertThat(host.receive(Frame.REJECT).code()).isEqualTo(0x05);
    assertThat(host.run(host.testUnitReady()).status()).isZero();
  }

  @Test
  void anOversizedPduClosesOnlyItsConnection() throws IOException {
    Initiator bystander = loggedIn();
    Initiator host = loggedIn();
    host.sendBytes(host.write(0, 512).withInt(4, 256 * KIB + 1).header.array());
    host.assertClosed();
    bystander.assertQuiet();
  }
}
