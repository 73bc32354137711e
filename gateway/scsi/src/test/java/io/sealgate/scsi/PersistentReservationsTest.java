package io.sealgate.scsi;

import static io.sealgate.scsi.Host.SYNCHRONIZE_CACHE;
import static io.sealgate.scsi.Host.TEST_UNIT_READY;
import static io.sealgate.scsi.Host.await;
import static io.sealgate.scsi.Host.blocks;
import static io.sealgate.scsi.Host.concat;
import static io.sealgate.scsi.Host.hex;
import static io.sealgate.scsi.Host.read;
import static io.sealgate.scsi.Host.write;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sealgate.engine.UnavailableException;
import io.sealgate.scsi.Host.Sent;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hosts a and b start registered, with the keys 0xa and 0xb; c does not. */
class PersistentReservationsTest {
  private static final int REGISTER = 0;
  private static final int RESERVE = 1;
  private static final int RELEASE = 2;
  private static final int CLEAR = 3;
  private static final int PREEMPT = 4;
  private static final int PREEMPT_AND_ABORT = 5;
  private static final int REGISTER_AND_IGNORE = 6;
  private static final String READ_KEYS = "5e 00 0000000000 ffff 00";
  private static final String READ_RESERVATION = "5e 01 0000000000 ffff 00";
  private static final String READ_FULL_STATUS = "5e 03 0000000000 ffff 00";

  private final MemoryDevice device = new MemoryDevice(1 << 20);
  private final MemoryReservations store = new MemoryReservations();
  private final ScsiDisk disk = newDisk();
  private final Host a = Host.loggedIn(disk, "a");
  private final Host b = Host.loggedIn(disk, "b");
  private final Host c = Host.loggedIn(disk, "c");

  private ScsiDisk newDisk() {
    return new ScsiDisk(device, Host.IDENTITY, store, Duration.ZERO);
  }

  private static Sent send(Host host, int action, int type, long key, long actionKey) {
    return host.send(
        "5f %02x %02x 0000 00000018 00".formatted(action, type),
        hex("%016x %016x 0000000000000000".formatted(key, actionKey)));
  }

  private static String status(Host host, int action, int type, long key, long actionKey) {
    return send(host, action, type, key, actionKey).reply().status();
  }

  private static void good(Host host, int action, int type, long key, long actionKey) {
    assertThat(status(host, action, type, key, actionKey)).isEqualTo("GOOD");
  }

  private static String rightsOf(Host host) {
    return (host.status(read(0, 1)).equals("CONFLICT") ? "-" : "r")
        + (host.status(write(0, 1), blocks(1, 1)).equals("CONFLICT") ? "-" : "w")
        + (host.status(SYNCHRONIZE_CACHE).equals("CONFLICT") ? "-" : "s");
  }

  private void assertReserved(long key, int type) {
    assertThat(c.good(READ_RESERVATION))
        .endsWith(hex("00000010 %016x 00000000 00 %02x 0000".formatted(key, type)));
  }

  private void assertNotReserved() {
    assertThat(c.good(READ_RESERVATION)).hasSize(8);
  }

  @BeforeEach
  void register() {
    good(a, REGISTER, 0, 0, 0xa);
    good(b, REGISTER, 0, 0, 0xb);
  }

  @ParameterizedTest
  @CsvSource({"1,r--,r--", "3,---,---", "5,rws,r--", "6,rws,---", "7,rws,r--", "8,rws,---"})
  void eachTypeAdmitsWhomItShouldAlsoOnANewDisk(int type, String registrant, String stranger) {
    good(a, RESERVE, type, 0xa, 0);
    await(c.nexus.resetLogicalUnit());

    for (ScsiDisk each : new ScsiDisk[] {disk, newDisk()}) {
      assertThat(rightsOf(Host.loggedIn(each, "a"))).isEqualTo("rws");
      assertThat(rightsOf(Host.loggedIn(each, "b"))).isEqualTo(registrant);
      Host unregistered = Host.loggedIn(each, "c");
      assertThat(rightsOf(unregistered)).isEqualTo(stranger);
      unregistered.good(TEST_UNIT_READY);
      assertThat(unregistered.good(READ_KEYS))
          .isEqualTo(hex("00000002 00000010 000000000000000a 000000000000000b"));
    }
  }

  @Test
  void everyActionNeedsTheRightKey() {
    for (int action = REGISTER; action <= PREEMPT_AND_ABORT; action++) {
      assertThat(status(a, action, 1, 0xb, 0xb)).isEqualTo("CONFLICT");
      assertThat(status(c, action, 1, action == REGISTER ? 0xa : 0, 0xb)).isEqualTo("CONFLICT");
    }

    good(a, REGISTER_AND_IGNORE, 0, 0xb, 0xaa);
    assertThat(c.good(READ_KEYS))
        .isEqualTo(hex("00000003 00000010 00000000000000aa 000000000000000b"));
  }

  @Test
  void onlyTheHolderRepeatsOrReleasesAReservationAndOnlyAsItIs() {
    assertThat(status(a, RESERVE, 2, 0xa, 0)).isEqualTo("05/24/00");
    good(a, RESERVE, 1, 0xa, 0);
    good(a, RESERVE, 1, 0xa, 0);

    assertThat(status(a, RESERVE, 3, 0xa, 0)).isEqualTo("CONFLICT");
    assertThat(status(b, RESERVE, 1, 0xb, 0)).isEqualTo("CONFLICT");
    assertThat(status(a, RELEASE, 3, 0xa, 0)).isEqualTo("05/26/04");
    good(b, RELEASE, 1, 0xb, 0);
    assertReserved(0xa, 1);

    good(a, RELEASE, 1, 0xa, 0);
    assertNotReserved();
    b.good(TEST_UNIT_READY);
  }

  @Test
  void registrantsAreToldWhenTheHolderOfTheirReservationLeaves() {
    good(a, RESERVE, 5, 0xa, 0);

    good(a, REGISTER, 0, 0xa, 0);

    assertNotReserved();
    assertThat(b.status(TEST_UNIT_READY)).isEqualTo("06/2a/04");
  }

  @Test
  void aReservationOfAllRegistrantsLastsUntilTheLastLeaves() {
    good(a, RESERVE, 7, 0xa, 0);

    good(a, REGISTER, 0, 0xa, 0);
    assertReserved(0, 7);

    good(b, REGISTER, 0, 0xb, 0);
    assertNotReserved();
  }

  @Test
  void clearRemovesEverything() {
    good(a, RESERVE, 3, 0xa, 0);

    good(b, CLEAR, 0, 0xb, 0);

    assertThat(a.status(TEST_UNIT_READY)).isEqualTo("06/2a/03");
    assertThat(b.good(READ_KEYS)).isEqualTo(hex("00000003 00000000"));
    assertNotReserved();
  }

  @Test
  void preemptingTheHolderTakesTheReservation() {
    good(c, REGISTER, 0, 0, 0xc);
    good(a, RESERVE, 1, 0xa, 0);

    good(b, PREEMPT, 6, 0xb, 0xa);

    assertThat(a.status(TEST_UNIT_READY)).isEqualTo("06/2a/05");
    assertThat(c.status(TEST_UNIT_READY)).isEqualTo("06/2a/04");
    assertReserved(0xb, 6);
    assertThat(rightsOf(a)).isEqualTo("---");
  }

  @Test
  void preemptingAnotherKeyLeavesTheReservation() {
    good(a, RESERVE, 5, 0xa, 0);
    assertThat(status(a, PREEMPT, 1, 0xa, 0)).isEqualTo("05/26/00");
    assertThat(status(a, PREEMPT, 1, 0xa, 0xc)).isEqualTo("CONFLICT");

    good(a, PREEMPT, 1, 0xa, 0xb);

    assertReserved(0xa, 5);
    assertThat(rightsOf(b)).isEqualTo("r--");
  }

  @Test
  void theKeyZeroPreemptsAllRegistrants() {
    good(a, RESERVE, 8, 0xa, 0);

    good(b, PREEMPT, 3, 0xb, 0);

    assertReserved(0xb, 3);
    assertThat(c.good(READ_KEYS)).endsWith(hex("00000008 000000000000000b"));
  }

  @Test
  void aHolderPreemptsItselfToChangeTheType() {
    good(a, RESERVE, 1, 0xa, 0);

    good(a, PREEMPT_AND_ABORT, 3, 0xa, 0xa);

    assertReserved(0xa, 3);
    assertThat(rightsOf(a)).isEqualTo("rws");
  }

  @Test
  void preemptAndAbortAnswersOnlyWhenTheVictimsWritesHaveEnded() throws Exception {
    good(a, RESERVE, 5, 0xa, 0);
    try (var gate = new Gate(device)) {
      Sent running = a.send(write(0, 1), blocks(1, 1));
      gate.awaitWrites(1);
      Sent awaitingData = a.enter(0, write(1, 1), Task.Attribute.SIMPLE);

      Sent fence = send(b, PREEMPT_AND_ABORT, 5, 0xb, 0xa);

      assertThat(awaitingData.reply().status()).isEqualTo("ABORTED");
      assertReserved(0xb, 5);
      assertThat(fence.future()).isNotDone();
      gate.open();
      assertThat(fence.reply().status()).isEqualTo("GOOD");
      assertThat(running.reply().status()).isEqualTo("ABORTED");
    }
  }

  @Test
  void ofTwoHostsThatFenceEachOtherOneWins() {
    for (int round = 0; round < 200; round++) {
      ScsiDisk fresh = Host.diskOn(device);
      Host left = Host.loggedIn(fresh, "a");
      Host right = Host.loggedIn(fresh, "b");
      good(left, REGISTER, 0, 0, 0xa);
      good(right, REGISTER, 0, 0, 0xb);

      Sent first = send(left, PREEMPT_AND_ABORT, 5, 0xa, 0xb);
      Sent second = send(right, PREEMPT_AND_ABORT, 5, 0xb, 0xa);

      assertThat(new String[] {first.reply().status(), second.reply().status()})
          .containsOnlyOnce("GOOD");
    }
  }

  @Test
  void fullStatusNamesEachPortAndTheHolder() {
    good(a, REGISTER, 0, 0xa, 0);
    good(b, RESERVE, 3, 0xb, 0);

    assertThat(c.good(READ_FULL_STATUS))
        .isEqualTo(
            concat(
                hex("00000003 00000040 000000000000000b 00000000 01 03 00000000 0001 00000028"),
                hex("45 00 0024"),
                Arrays.copyOf(b.port.getBytes(US_ASCII), 0x24)));
    assertThat(c.good("5e 02 0000000000 0008 00")).isEqualTo(hex("0008 15 b0 ea01 0000"));
  }

  @Test
  void reserveAndReleaseGiveWayToRegistrations() {
    assertThat(c.status("16")).isEqualTo("CONFLICT");
    good(a, RESERVE, 1, 0xa, 0);

    a.good("16");
    a.good("17");

    assertThat(b.status("17")).isEqualTo("CONFLICT");
    assertReserved(0xa, 1);
  }

  @Test
  void whatCannotBeSavedDoesNotHappen() {
    store.failWith(new UnavailableException("the metadata service is away"));

    assertThat(status(a, CLEAR, 0, 0xa, 0)).isEqualTo("BUSY");

    assertThat(b.good(READ_KEYS)).startsWith(hex("00000002 00000010"));
  }

  @Test
  void registrationsStopAtWhatTheStoreHolds() {
    String last = "GOOD";
    for (int i = 0; i < 1000 && last.equals("GOOD"); i++) {
      last = status(Host.loggedIn(disk, "x".repeat(200) + i), REGISTER, 0, 0, 1);
    }

    assertThat(last).isEqualTo("05/55/04");
    assertThat(store.initial()).hasSizeBetween(65_000, ReservationStore.MAX_BYTES);
    good(a, CLEAR, 0, 0xa, 0);
  }

  @Test
  void theSavedFormatIsFrozen() {
    good(b, RESERVE, 5, 0xb, 0);

    assertThat(store.initial())
        .isEqualTo(
            concat(
                hex("01 00000002 00 05 0002 000000000000000a 00 0023"),
                a.port.getBytes(US_ASCII),
                hex("000000000000000b 01 0023"),
                b.port.getBytes(US_ASCII)));
  }

  @ParameterizedTest
  @CsvSource({
    "02 00000000 00 00 0000, format 2",
    "01 00000000 00 00 0001 00, cut short",
    "01 00000000 00 00 0000 00, malformed",
    "01 00000000 00 07 0000, malformed",
    "01 00000000 00 01 0001 000000000000000a 00 0001 61, malformed",
    "01 00000000 00 02 0001 000000000000000a 01 0001 61, malformed"
  })
  void stateThatCannotBeReadIsNeverTakenForNone(String saved, String cause) throws IOException {
    store.save(hex(saved));

    assertThatIllegalArgumentException().isThrownBy(this::newDisk).withMessageContaining(cause);
  }
}
