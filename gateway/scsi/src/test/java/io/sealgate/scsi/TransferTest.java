package io.sealgate.scsi;

import static io.sealgate.scsi.Host.SYNCHRONIZE_CACHE;
import static io.sealgate.scsi.Host.blocks;
import static io.sealgate.scsi.Host.concat;
import static io.sealgate.scsi.Host.read;
import static io.sealgate.scsi.Host.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.scsi.MemoryDevice.Call;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransferTest {
  private static final long BLOCKS = 1L << 33;
  private static final String COMPARE_AND_WRITE = "89 00 0000000000000005 000000 01 00 00";

  private final MemoryDevice device = new MemoryDevice(BLOCKS * 512, 4096, true);
  private final Host host = Host.loggedIn(Host.diskOn(device), "a");

  @ParameterizedTest
  @CsvSource({
    "0a 010203 03 00, 08 010203 03 00",
    "2a 00 00010203 00 0003 00, 28 00 00010203 00 0003 00",
    "aa 00 00010203 00000003 00 00, a8 00 00010203 00000003 00 00",
    "8a 00 0000000000010203 00000003 00 00, 88 00 0000000000010203 00000003 00 00",
    "2e 02 00010203 00 0003 00, 28 18 00010203 00 0003 00",
    "ae 02 00010203 00000003 00 00, a8 18 00010203 00000003 00 00",
    "8e 00 0000000000010203 00000003 00 00, 88 18 0000000000010203 00000003 00 00"
  })
  void everyFormAddressesTheSameBlocks(String writing, String reading) {
    byte[] data = new byte[3 * 512];
    new Random(1).nextBytes(data);

    host.good(writing, data);

    assertThat(host.good(reading)).isEqualTo(data);
    assertThat(host.good(read(0x010202, 5))).isEqualTo(concat(blocks(1, 0), data, blocks(1, 0)));
  }

  @Test
  void aSixByteLengthOfZeroMeans256Blocks() {
    assertThat(host.good("08 000000 00 00")).hasSize(256 * 512);
  }

  @Test
  void movesFourMebibytesAtTheVeryEndAndNoMore() {
    host.good(write(BLOCKS - 8192, 8192), blocks(8192, 9));
    assertThat(host.good(read(BLOCKS - 8192, 8192))).isEqualTo(blocks(8192, 9));

    Host.Sent tooLong = host.enter(0, write(0, 8193), Task.Attribute.SIMPLE);
    assertThat(tooLong.task().dataOutBytes()).isZero();
    assertThat(tooLong.start(new byte[0]).reply().fieldPointer()).isEqualTo(0xc0000a);
  }

  @ParameterizedTest
  @ValueSource(strings = {"88", "8a", "8b", "8e", "8f", "90", "91"})
  void noBlocksInsideAreGoodAndAnyOutsideAreRefused(String opcode) {
    String cdb = opcode + " 00 %016x %08x 00 00";
    host.good(cdb.formatted(BLOCKS - 1, 0));
    assertThat(host.status(cdb.formatted(BLOCKS + 1, 0))).isEqualTo("05/21/00");
    assertThat(host.status(cdb.formatted(BLOCKS - 1, 2))).isEqualTo("05/21/00");
    assertThat(host.status(cdb.formatted(Long.MAX_VALUE, 2))).isEqualTo("05/21/00");
    assertThat(host.status(cdb.formatted(-1L, 1))).isEqualTo("05/21/00");
  }

  @Test
  void aWriteMovesTheSmallerOfTheTwoLengths() {
    host.good(write(0, 3), blocks(1, 1), new byte[] {1, 1});
    host.good(write(3, 1), blocks(2, 2));

    assertThat(host.good(read(0, 5)))
        .isEqualTo(concat(blocks(1, 1), blocks(2, 0), blocks(1, 2), blocks(1, 0)));
  }

  @Test
  void onlyFuaAndSynchronizeCacheFlush() {
    List<Call> calls = new CopyOnWriteArrayList<>();
    device.hook((call, offset, length) -> calls.add(call));

    host.good(write(0, 1), blocks(1, 1));
    host.good("0a 080000 01 00", blocks(1, 1)); // the bit of FUA is part of the address here
    assertThat(calls).containsExactly(Call.WRITE, Call.WRITE);

    calls.clear();
    host.good("2a 08 00000000 00 0001 00", blocks(1, 1));
    host.good(SYNCHRONIZE_CACHE);
    assertThat(calls).containsExactly(Call.WRITE, Call.FLUSH, Call.FLUSH);
  }

  @Test
  void verifyNamesTheFirstByteThatDiffers() {
    host.good(write(0, 3), blocks(2, 1), blocks(1, 2));
    byte[] wrong = concat(blocks(2, 1), blocks(1, 2));
    wrong[700] = 0;

    host.good("2f 00 00000000 00 0003 00");
    host.good("2f 02 00000000 00 0003 00", blocks(2, 1), blocks(1, 2));
    host.good("2f 06 00000000 00 0002 00", blocks(1, 1));
    Reply reply = host.call("2f 02 00000000 00 0003 00", wrong);
    assertThat(reply.status()).isEqualTo("0e/1d/00");
    assertThat(reply.information()).isEqualTo(700);
    assertThat(host.status("2f 06 00000000 00 0003 00", blocks(1, 1))).isEqualTo("0e/1d/00");
    assertThat(host.status("2f 02 00000000 00 0003 00", blocks(2, 1))).isEqualTo("05/24/00");
  }

  @Test
  void longVerifyReachesItsLastBlock() {
    host.good(write(0, 600), blocks(599, 1), blocks(1, 2));
    host.good("2f 02 00000000 00 0258 00", blocks(599, 1), blocks(1, 2));
    assertThat(host.call("2f 02 00000000 00 0258 00", blocks(600, 1)).information())
        .isEqualTo(599 * 512);
    assertThat(host.call("2f 06 00000000 00 0258 00", blocks(1, 1)).information())
        .isEqualTo(599 * 512);
  }

  @Test
  void ofManyCompareAndWritesOneWins() {
    List<Host.Sent> sent =
        IntStream.rangeClosed(1, 50)
            .mapToObj(i -> host.send(COMPARE_AND_WRITE, blocks(1, 0), blocks(1, i)))
            .toList();

    List<String> statuses = sent.stream().map(each -> each.reply().status()).toList();
    assertThat(statuses).containsOnly("GOOD", "0e/1d/00").containsOnlyOnce("GOOD");
    assertThat(host.good(read(5, 1))).isEqualTo(blocks(1, statuses.indexOf("GOOD") + 1));
  }

  @Test
  void compareAndWriteChangesNothingOnAMiscompareOrABufferOfAnotherSize() {
    byte[] expected = blocks(1, 0);
    expected[27] = 1;

    assertThat(host.call(COMPARE_AND_WRITE, expected, blocks(1, 2)).information()).isEqualTo(27);
    assertThat(host.status(COMPARE_AND_WRITE, blocks(1, 0))).isEqualTo("05/24/00");
    assertThat(host.status(COMPARE_AND_WRITE, blocks(1, 0), blocks(3, 2))).isEqualTo("05/24/00");
    assertThat(host.good(read(5, 1))).isEqualTo(blocks(1, 0));
  }

  @Test
  void concurrentOrWritesLoseNoBit() {
    IntStream.range(0, 8)
        .mapToObj(bit -> host.send("8b 00 0000000000000005 00000001 00 00", blocks(1, 1 << bit)))
        .toList()
        .forEach(Host.Sent::reply);

    assertThat(host.good(read(5, 1))).isEqualTo(blocks(1, 0xff));
  }
}
