package io.sealgate.iscsi;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.Unpooled;
import io.sealgate.engine.volume.BlockDevice;
import io.sealgate.iscsi.pdu.Pdu;
import io.sealgate.iscsi.pdu.Response;
import io.sealgate.iscsi.pdu.ScsiCommand;
import io.sealgate.scsi.Nexus;
import io.sealgate.scsi.Outcome;
import io.sealgate.scsi.Sense;
import io.sealgate.scsi.Task;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One SCSI command, from its PDU until the socket has taken its status. */
final class Command implements Task.Listener, Outbox.Reply {
  private enum State {
    /** For memory, outside the task set. */
    WAITING,
    /** In the task set, and not started. */
    GATHERING,
    RUNNING,
    /** It has an outcome, but the initiator still owes data. */
    DECIDED,
    REPLYING,
    GONE
  }

  private final Connection connection;
  private final Commands owner;
  private final ScsiCommand request;
  private final WriteData data;
  private State state = State.WAITING;
  private @Nullable Task task;
  private @Nullable Outcome outcome;
  private @Nullable CommandReply reply;
  private int dataOutBytes;
  private int parkedBytes;
  private int heldBytes;
  private boolean inWindow = true;
  private volatile boolean hasCompleted;

  Command(Connection connection, Commands owner, Pdu pdu) {
    this.connection = connection;
    this.owner = owner;
    request = new ScsiCommand(pdu);
    data = new WriteData(connection, request, pdu.content());
    connection.window().commandBegan();
  }

  int taskTag() {
    return request.taskTag();
  }

  boolean isForDisk() {
    return request.lun() == Nexus.DISK_LUN;
  }

  /** The memory that it must have to enter the task set. */
  int transferBytes() {
    return (int) Math.min(request.expectedBytes(), BlockDevice.MAX_TRANSFER_BYTES);
  }

  boolean lacksDataSince(long nanos) {
    return data.isOwedSince(nanos);
  }

  /** If it has to wait, finds room for its unsolicited data, or else turns it away. */
  void park() {
    if (state != State.WAITING) {
      return;
    }
    if (connection.portal().parking().tryTake(data.unsolicitedBytes())) {
      parkedBytes = data.unsolicitedBytes();
    } else {
      turnAway();
    }
  }

  /** Ends a command that has not started, so that the initiator sends it again. */
  void turnAway() {
    // TASK SET FULL tells an initiator to wait for another of its commands (SAM-5, 5.3.1).
    boolean hasOthers = connection.window().commands() > 1;
    refuse(hasOthers ? Outcome.TASK_SET_FULL : Outcome.BUSY, Optional.empty());
  }

  /** Takes over {@link #transferBytes()} of the connection's allowance. */
  void enter(Nexus nexus) {
    heldBytes = transferBytes();
    unpark();
    task = nexus.enter(request.lun(), request.cdb(), request.attribute(), this);
    state = State.GATHERING;
    dataOutBytes = task.dataOutBytes();
    data.want((int) Math.min(dataOutBytes, request.offeredBytes()));
    // A read may be longer than the initiator said, and in the task set it must not wait.
    int excessBytes = task.dataInBytes() - heldBytes;
    if (excessBytes > 0) {
      if (!owner.tryTakeNow(excessBytes)) {
        turnAway();
        return;
      }
      heldBytes += excessBytes;
    }
    proceed();
  }

  /** Returns false if the data was not owed. */
  boolean receiveData(Pdu pdu) {
    boolean takesData =
        state == State.WAITING || state == State.GATHERING || state == State.DECIDED;
    boolean wasOwed = takesData && data.receive(pdu);
    proceed();
    return wasOwed;
  }

  /** Does whatever the data received so far allows. */
  void proceed() {
    Sense fault = data.fault();
    if (fault != null && (state == State.WAITING || state == State.GATHERING)) {
      refuse(Outcome.CHECK_CONDITION, Optional.of(fault));
    } else if (state == State.GATHERING && data.isComplete()) {
      state = State.RUNNING;
      requireNonNull(task).start(data.take(), request.offeredBytes());
    } else if (state == State.GATHERING) {
      data.solicit();
    } else if (state == State.DECIDED && !data.isOwed()) {
      state = State.REPLYING;
      reply =
          new CommandReply(connection, request, requireNonNull(outcome), dataOutBytes, data.r2ts());
      connection.outbox().enqueue(this);
    }
  }

  /**
   * Completes once the command cannot change the disk: with true if it will have no status, and
   * with false if it came too late. A status that the disk has given is always sent, since it may
   * hold news that is told only once.
   */
  CompletableFuture<Boolean> abort() {
    if (state == State.REPLYING) {
      return CompletableFuture.completedFuture(false);
    }
    if (state == State.RUNNING) {
      return requireNonNull(task).abort().thenApply(ended -> !hasCompleted);
    }
    done();
    return task == null
        ? CompletableFuture.completedFuture(true)
        : task.abort().thenApply(ended -> true);
  }

  @Override
  public void completed(Outcome result) {
    hasCompleted = true;
    if (!connection.link().post(() -> taskCompleted(result))) {
      result.dataIn().release();
    }
  }

  @Override
  public void aborted() {
    connection.link().post(this::taskAborted);
  }

  @Override
  public Response next() {
    Response next = requireNonNull(reply).next();
    if (!hasNext()) {
      // Before the status is numbered, so that it opens the window by this command's place.
      leaveWindow();
    }
    return next;
  }

  @Override
  public boolean hasNext() {
    return requireNonNull(reply).hasNext();
  }

  @Override
  public Optional<Runnable> whenHeard() {
    return task == null || requireNonNull(outcome).sense().isEmpty()
        ? Optional.empty()
        : Optional.of(task::heard);
  }

  @Override
  public void done() {
    if (state == State.GONE) {
      return;
    }
    if (state == State.WAITING) {
      owner.stopWaiting(this);
    }
    state = State.GONE;
    data.discard();
    if (outcome != null) {
      outcome.dataIn().release();
    }
    leaveWindow();
    unpark();
    owner.giveBack(heldBytes);
  }

  private void taskCompleted(Outcome result) {
    if (owner.isOpen() && (state == State.GATHERING || state == State.RUNNING)) {
      decide(result);
    } else {
      result.dataIn().release();
      taskAborted();
    }
  }

  private void taskAborted() {
    if (state == State.GATHERING || state == State.RUNNING) {
      done();
      owner.reopenWindow();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A task that never started has nothing to drain.
  private void refuse(int status, Optional<Sense> sense) {
    if (task == null) {
      owner.stopWaiting(this);
    } else {
      task.abort();
    }
    dataOutBytes = 0;
    decide(new Outcome(status, sense, Unpooled.EMPTY_BUFFER));
  }

  private void decide(Outcome result) {
    state = State.DECIDED;
    outcome = result;
    data.discard();
    unpark();
    proceed();
  }

  private void leaveWindow() {
    if (inWindow) {
      inWindow = false;
      owner.forget(this);
      connection.window().commandEnded();
    }
  }

  private void unpark() {
    if (parkedBytes > 0) {
      connection.portal().parking().giveBack(parkedBytes);
      parkedBytes = 0;
    }
  }
}
