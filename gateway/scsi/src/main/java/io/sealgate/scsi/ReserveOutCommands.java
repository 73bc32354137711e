package io.sealgate.scsi;

import io.netty.buffer.ByteBuf;
import java.util.concurrent.CompletableFuture;

/** PERSISTENT RESERVE OUT (SPC-4): decodes it, and tells others what it did. */
final class ReserveOutCommands {
  private static final int LIST_BYTES = 24;
  private static final int FLAGS_INDEX = 20;
  private static final int SPECIFY_INITIATOR_PORTS = 0x08;
  private static final int APTPL = 0x01;

  /** ALL_TG_PT needs no field: there is one target port. */
  private record Parameters(long key, long actionKey, boolean aptpl) {}

  private interface Action {
    void apply(ReservationChange change, Parameters list) throws CommandFailure;
  }

  private final Reservations reservations;
  private final TaskSet tasks;

  ReserveOutCommands(Reservations reservations, TaskSet tasks) {
    this.reservations = reservations;
    this.tasks = tasks;
  }

  Plan register(Cdb cdb) throws CommandFailure {
    return plan(cdb, (change, list) -> change.register(list.key(), list.actionKey(), list.aptpl()));
  }

  Plan registerAndIgnoreExistingKey(Cdb cdb) throws CommandFailure {
    return plan(cdb, (change, list) -> change.registerIgnoringKey(list.actionKey(), list.aptpl()));
  }

  Plan reserve(Cdb cdb) throws CommandFailure {
    ReservationType type = ReservationChange.type(cdb.u8(2));
    return plan(cdb, (change, list) -> change.reserve(list.key(), type));
  }

  Plan release(Cdb cdb) throws CommandFailure {
    return plan(cdb, (change, list) -> change.release(list.key(), cdb.u8(2)));
  }

  Plan clear(Cdb cdb) throws CommandFailure {
    return plan(cdb, (change, list) -> change.clear(list.key()));
  }

  Plan preempt(Cdb cdb) throws CommandFailure {
    return plan(cdb, preemption(cdb));
  }

  /** Answers only when none of the preempted ports' commands can change the disk any more. */
  Plan preemptAndAbort(Cdb cdb) throws CommandFailure {
    return plan(cdb, preemption(cdb), true);
  }

  private static Action preemption(Cdb cdb) {
    return (change, list) -> change.preempt(list.key(), list.actionKey(), cdb.u8(2));
  }

  private Plan plan(Cdb cdb, Action action) throws CommandFailure {
    return plan(cdb, action, false);
  }

  private Plan plan(Cdb cdb, Action action, boolean aborts) throws CommandFailure {
    if (cdb.u32(5) != LIST_BYTES) {
      throw CommandFailure.of(SenseCode.PARAMETER_LIST_LENGTH_ERROR);
    }
    return new Plan(
        LIST_BYTES,
        request -> {
          Parameters list = parse(request.parameters(LIST_BYTES));
          // The wait comes after the change, since an aborted command may be queuing for its own.
          reservations
              .change(
                  request,
                  change -> action.apply(change, list),
                  change -> announce(request, change, aborts))
              .join();
        });
  }

  private CompletableFuture<Void> announce(
      Request request, ReservationChange change, boolean aborts) {
    change
        .attentions()
        .forEach((port, senseCode) -> tasks.raise(senseCode, nexus -> nexus.port().equals(port)));
    return tasks.clear(
        request.nexus(),
        other ->
            aborts && !other.equals(request) && change.preempted().contains(other.nexus().port()));
  }

  private static Parameters parse(ByteBuf list) throws CommandFailure {
    int flags = list.getByte(FLAGS_INDEX);
    if ((flags & SPECIFY_INITIATOR_PORTS) != 0) {
      throw CommandFailure.invalidParameter(FLAGS_INDEX);
    }
    return new Parameters(list.getLong(0), list.getLong(8), (flags & APTPL) != 0);
  }
}
