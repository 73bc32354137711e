package io.sealgate.iscsi;

import io.sealgate.iscsi.pdu.Pdu;
import io.sealgate.iscsi.pdu.Response;
import io.sealgate.scsi.Nexus;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * A session's unanswered commands.
 *
 * <p>Invariant: commands enter the task set in the order of their arrival, and each only once it
 * has all the memory that it needs. So nothing in a task set waits for memory, and no ORDERED task
 * can wait for a command that waits for that task's memory, in this session or another. The socket
 * is read all the while, for pings, aborts, and the data of the commands that have entered.
 */
final class Commands {
  private final Connection connection;
  private final Nexus nexus;
  private final Allowance allowance;
  private final Map<Integer, Command> byTag = new LinkedHashMap<>();
  private final Queue<Command> waiting = new ArrayDeque<>();
  private long dataNanos = System.nanoTime();
  private int pauses;
  private boolean entryIsPosted;
  private boolean closed;

  Commands(Connection connection, Nexus nexus) {
    this.connection = connection;
    this.nexus = nexus;
    allowance =
        new Allowance(connection.portal().transfers(), connection.link(), this::enterWaiting);
  }

  boolean has(int taskTag) {
    return byTag.containsKey(taskTag);
  }

  /** False once the nexus may no longer be used. */
  boolean isOpen() {
    return !closed && connection.outbox().isOpen();
  }

  void receive(Pdu pdu) {
    Command command = new Command(connection, this, pdu);
    byTag.put(command.taskTag(), command);
    waiting.add(command);
    command.proceed();
    enterWaiting();
    command.park();
  }

  /** Drops data for an unknown task, which may have been on its way when that was aborted. */
  void receiveData(Pdu pdu) {
    Command command = byTag.get(pdu.taskTag());
    if (command != null && command.receiveData(pdu)) {
      dataNanos = System.nanoTime();
    }
  }

  /** Whether the initiator has owed data since then, and sent none for any command. */
  boolean lacksDataSince(long nanos) {
    return dataNanos - nanos < 0 && byTag.values().stream().anyMatch(c -> c.lacksDataSince(nanos));
  }

  /** As {@link Command#abort()}, or empty if there is no such command. */
  Optional<CompletableFuture<Boolean>> abort(int taskTag) {
    return Optional.ofNullable(byTag.get(taskTag)).map(Command::abort);
  }

  /** Begins with the newest, or the end of an ORDERED task could let those behind it run. */
  CompletableFuture<Void> abortAll(Predicate<Command> affected) {
    return CompletableFuture.allOf(
        List.copyOf(byTag.values()).reversed().stream()
            .filter(affected)
            .map(Command::abort)
            .toArray(CompletableFuture[]::new));
  }

  void turnAwayWaiting() {
    List.copyOf(waiting).forEach(Command::turnAway);
  }

  /** Keeps commands out of the task set until {@link #resume()}. */
  void pause() {
    pauses++;
  }

  void resume() {
    pauses--;
    postEntry();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Closing the nexus waits for the same tasks.
  void close() {
    closed = true;
    allowance.close();
    abortAll(command -> true);
  }

  /** Frees a command's tag. */
  void forget(Command command) {
    byTag.remove(command.taskTag(), command);
  }

  void stopWaiting(Command command) {
    waiting.remove(command);
    postEntry();
  }

  boolean tryTakeNow(int bytes) {
    return allowance.tryTakeNow(bytes);
  }

  void giveBack(int bytes) {
    allowance.giveBack(bytes);
    postEntry();
  }

  /** After a command has ended without a status, which would have told the initiator. */
  void reopenWindow() {
    if (isOpen() && connection.window().isShut()) {
      connection.outbox().send(Response.ping(Pdu.NO_TAG));
    }
  }

  /** Not at once, since the caller may be half way through aborting those that wait. */
  private void postEntry() {
    if (!entryIsPosted && !waiting.isEmpty()) {
      entryIsPosted =
          connection
              .link()
              .post(() -> {
                entryIsPosted = false;
                enterWaiting();
              });
    }
  }

  private void enterWaiting() {
    while (pauses == 0
        && !waiting.isEmpty()
        && isOpen()
        && allowance.tryTake(waiting.element().transferBytes())) {
      waiting.remove().enter(nexus);
    }
  }
}
