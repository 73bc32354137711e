package io.sealgate.iscsi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TaskManagementTest extends ServerFixture {
  private static final int ABORT_TASK = 1;
  private static final int ABORT_TASK_SET = 2;
  private static final int CLEAR_TASK_SET = 4;
  private static final int LUN_RESET = 5;
  private static final int WARM_RESET = 6;
  private static final int COLD_RESET = 7;

  @ParameterizedTest
  @ValueSource(ints = {ABORT_TASK, ABORT_TASK_SET, CLEAR_TASK_SET, LUN_RESET, WARM_RESET})
  void anAbortIsConfirmedOnlyOnceTheWriteHasEnded(int function) throws Exception {
    Initiator host = loggedIn();
    Frame write = stuckWrite(host);

    Frame request = host.send(function == ABORT_TASK ? host.abort(write) : host.function(function));
    linger();
    host.assertQuiet();
    device.letGo();

    Frame response = host.receive(Frame.TASK_RESPONSE);
    assertThat(response.tag()).isEqualTo(request.tag());
    assertThat(response.code()).isZero();
    assertThat(host.assertQuiet().windowSize()).isEqualTo(128);
  }

  @Test
  void aResetKeepsAReserveUntilItsHoldersWritesHaveEnded() throws Exception {
    int reserve = 0x16;
    Initiator holder = loggedIn();
    Initiator other = loggedIn();
    holder.run(holder.testUnitReady().withByte(32, reserve));
    device.hold();
    holder.send(holder.write(0, randomBytes(512)));
    await(() -> device.calls() == 1);
    other.send(other.function(5));
    linger();
    other.takeUnitAttention();
    other.send(other.testUnitReady().withByte(32, reserve));
    assertThat(other.receive().status()).as("RESERVATION CONFLICT").isEqualTo(0x18);

    device.letGo();
    other.receive();
    other.run(other.testUnitReady().withByte(32, reserve));
  }

  @Test
  void aSecondAbortWaitsAsLongAsTheFirst() throws Exception {
    Initiator host = loggedIn();
    Frame write = stuckWrite(host);

    host.send(host.abort(write));
    host.send(host.abort(write));
    linger();
    host.assertQuiet();
    device.letGo();

    assertThat(host.receive(Frame.TASK_RESPONSE).code()).isZero();
    assertThat(host.receive(Frame.TASK_RESPONSE).code()).isIn(0, 1);
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 0"})
  void aStatusThatBeatsTheAbortComesBeforeItsAnswer(int function, int result) throws IOException {
    targets.standIn = port -> new FinishingNexus();
    Initiator host = connect();
    host.logIn();
    Frame command = host.send(host.testUnitReady());

    host.send(function == ABORT_TASK ? host.abort(command) : host.function(function));

    assertThat(host.receive(Frame.STATUS).tag()).isEqualTo(command.tag());
    assertThat(host.receive(Frame.TASK_RESPONSE).code()).isEqualTo(result);
  }

  @Test
  void lateDataOfAnAbortedWriteIsNotTakenForTheNextWithItsTag() throws IOException {
    Initiator host = loggedIn();
    Frame write = host.send(host.write(0, 512));
    Frame staleR2t = host.receive(Frame.R2T);
    host.send(host.abort(write));
    assertThat(host.receive(Frame.TASK_RESPONSE).code()).isZero();
    host.send(host.write(512, 512).withInt(16, write.tag()));
    Frame r2t = host.receive(Frame.R2T);
    byte[] data = randomBytes(512);

    host.answer(staleR2t, randomBytes(512));
    host.answer(r2t, data);

    assertThat(host.receive(Frame.STATUS).status()).isZero();
    assertThat(device.peek(0, 512)).containsOnly(0);
    assertThat(device.peek(512, 512)).isEqualTo(data);
  }

  @ParameterizedTest
  @ValueSource(ints = {ABORT_TASK_SET, LUN_RESET})
  void anAbortDoesNotLetWritesOvertakeAnOrderedOne(int function) throws IOException {
    Initiator host = loggedIn();
    host.send(host.write(0, 512).ordered());
    host.receive(Frame.R2T);
    for (int i = 0; i < 100; i++) {
      host.send(host.write(512, randomBytes(512)));
    }

    host.send(host.function(function));

    assertThat(host.receive(Frame.TASK_RESPONSE).code()).isZero();
    assertThat(device.calls()).isZero();
  }

  @Test
  void anAnsweredTaskDoesNotExist() throws IOException {
    Initiator host = loggedIn();
    Frame command = host.testUnitReady();
    host.run(command);
    host.send(host.abort(command));
    assertThat(host.receive(Frame.TASK_RESPONSE).code()).isEqualTo(1);
  }

  @Test
  void aCommandThatWasNumberedButNeverSentCountsAsAborted() throws IOException {
    Initiator host = loggedIn();
    host.send(host.abort(host.testUnitReady()));
    assertThat(host.receive(Frame.TASK_RESPONSE).code()).isZero();
    assertThat(host.run(host.testUnitReady()).status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"2, 1, 2", "4, 1, 2", "5, 1, 2", "3, 0, 5", "8, 0, 4", "9, 0, 5"})
  void saysWhatItCannotDo(int function, int lun, int result) throws IOException {
    Initiator host = loggedIn();
    host.send(host.function(function).withByte(9, lun));
    assertThat(host.receive(Frame.TASK_RESPONSE).code()).isEqualTo(result);
  }

  @Test
  void aResetDropsAnotherHostsReserveAndSparesTheCommandsAfterIt() throws IOException {
    Initiator holder = loggedIn();
    Initiator host = loggedIn();
    assertThat(holder.run(holder.testUnitReady().withByte(32, 0x16)).status()).isZero();
    assertThat(host.run(host.read(0, 512)).status()).isEqualTo(0x18);

    host.send(host.function(LUN_RESET));
    host.send(host.testUnitReady());

    assertThat(new int[] {host.receive().opcode(), host.receive().opcode()})
        .containsExactlyInAnyOrder(Frame.TASK_RESPONSE, Frame.STATUS);
    assertThat(host.readBack(0, 512)).hasSize(512);
    assertThat(holder.run(holder.testUnitReady()).sense()).startsWith("06/29");
  }

  @Test
  void aResetAlsoStopsTheWritesThatAnotherSessionHeldBack() throws IOException {
    limitMemory(4 * MIB, MIB);
    Initiator other = loggedIn();
    other.send(other.write(0, 4 * MIB));
    other.receive(Frame.R2T);
    other.send(other.write(0, randomBytes(512)));
    other.send(other.write(0, randomBytes(512)));
    other.assertQuiet();

    Initiator host = loggedIn();
    host.send(host.function(LUN_RESET));

    assertThat(host.receive(Frame.TASK_RESPONSE).code()).isZero();
    assertThat(other.receive(Frame.STATUS).status()).isEqualTo(0x28);
    assertThat(other.receive(Frame.STATUS).status()).isEqualTo(0x28);
    assertThat(device.calls()).isZero();
  }

  @Test
  void aHostWhoseWholeWindowWasClearedLearnsThatItIsOpen() throws Exception {
    Initiator other = loggedIn();
    for (int i = 0; i < 128; i++) {
      other.send(other.write(0, 512));
      other.receive(Frame.R2T);
    }

    Initiator host = loggedIn();
    host.send(host.function(CLEAR_TASK_SET));

    Frame notice = other.receive(Frame.NOP_IN);
    assertThat(notice.transferTag()).isEqualTo(Frame.NO_TAG);
    assertThat(notice.windowSize()).isPositive();
  }

  @Test
  void aColdResetDropsTheConnectionsOfItsTargetAlone() throws IOException {
    targets.add("elsewhere", Optional.empty());
    Initiator bystander = connect();
    bystander.send(bystander.loginTo("elsewhere"));
    bystander.receive(Frame.LOGIN_RESPONSE);
    Initiator other = loggedIn();
    Initiator host = loggedIn();

    host.send(host.function(COLD_RESET));

    assertThat(host.receive(Frame.TASK_RESPONSE).code()).isZero();
    host.assertClosed();
    other.assertClosed();
    bystander.assertQuiet();
  }

  private Frame stuckWrite(Initiator host) throws Exception {
    device.hold();
    Frame write = host.send(host.write(0, randomBytes(512)));
    await(() -> device.calls() == 1);
    return write;
  }
}
