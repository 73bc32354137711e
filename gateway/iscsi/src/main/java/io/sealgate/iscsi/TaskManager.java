package io.sealgate.iscsi;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.sealgate.iscsi.pdu.Response;
import io.sealgate.iscsi.pdu.TaskManagementRequest;
import io.sealgate.iscsi.pdu.TaskManagementRequest.Function;
import io.sealgate.iscsi.pdu.TaskManagementRequest.Result;
import io.sealgate.scsi.Nexus;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Task management functions (RFC 7143, 11.5). Each is answered once the tasks that it aborted can
 * no longer change the disk, and after every earlier function and status. So even "task does not
 * exist" means that the task will do nothing more.
 *
 * <p>It does not wait for the data of open R2Ts, as 4.2.3.3 would have it: initiators may stop
 * sending that, and what still comes is dropped by its tag.
 */
final class TaskManager {
  private static final int MOST_PENDING = 2 * CommandWindow.SIZE;

  private final Connection connection;
  private final Session session;
  private final Nexus nexus;
  private final Commands commands;
  private CompletableFuture<Void> lastAnswered = completedFuture(null);
  private int pending;

  TaskManager(Connection connection, Session session, Nexus nexus, Commands commands) {
    this.connection = connection;
    this.session = session;
    this.nexus = nexus;
    this.commands = commands;
  }

  boolean isFull() {
    return pending == MOST_PENDING;
  }

  void receive(TaskManagementRequest request) {
    pending++;
    CompletableFuture<Result> result = perform(request);
    CompletableFuture<Void> answered = new CompletableFuture<>();
    connection
        .link()
        .after(
            lastAnswered.thenCompose(earlier -> result),
            outcome -> {
              answer(request, outcome);
              answered.complete(null);
            });
    lastAnswered = answered;
  }

  private CompletableFuture<Result> perform(TaskManagementRequest request) {
    return switch (request.function()) {
      case ABORT_TASK ->
          commands
              .abort(request.referencedTag())
              .map(aborted -> aborted.thenApply(TaskManager::resultOfAbort))
              .orElseGet(() -> completedFuture(abortUnknown(request)));
      case ABORT_TASK_SET ->
          onDisk(
              request,
              () -> completeAfter(commands.abortAll(Command::isForDisk), nexus.abortTaskSet()));
      case CLEAR_TASK_SET ->
          onDisk(request, () -> abortEverywhere(Command::isForDisk, nexus::clearTaskSet));
      case LOGICAL_UNIT_RESET ->
          onDisk(request, () -> abortEverywhere(Command::isForDisk, nexus::resetLogicalUnit));
      case TARGET_WARM_RESET, TARGET_COLD_RESET ->
          abortEverywhere(command -> true, nexus::resetLogicalUnit);
      case TASK_REASSIGN -> completedFuture(Result.REASSIGNMENT_NOT_SUPPORTED);
      case CLEAR_ACA, UNKNOWN -> completedFuture(Result.NOT_SUPPORTED);
    };
  }

  private static Result resultOfAbort(boolean inTime) {
    return inTime ? Result.COMPLETE : Result.NO_SUCH_TASK;
  }

  /** A command that was numbered but never sent counts as received and aborted (11.5.1). */
  private Result abortUnknown(TaskManagementRequest request) {
    CommandWindow window = connection.window();
    int referenced = request.referencedCmdSn();
    if (window.placeOf(referenced) != CommandWindow.Place.NEXT
        || referenced - request.cmdSn() >= 0) {
      return Result.NO_SUCH_TASK;
    }
    window.advance();
    return Result.COMPLETE;
  }

  /**
   * The disk cannot abort the commands that other sessions hold back for memory, so those are
   * turned away first. This session's later commands wait meanwhile, or they would be hit too.
   */
  private CompletableFuture<Result> abortEverywhere(
      Predicate<Command> affected, Supplier<CompletableFuture<Void>> function) {
    CompletableFuture<Void> own = commands.abortAll(affected);
    commands.pause();
    CompletableFuture<Void> others =
        CompletableFuture.allOf(
            sessionsOfTarget().stream()
                .filter(other -> !other.equals(session))
                .map(Session::turnAwayWaitingCommands)
                .toArray(CompletableFuture[]::new));
    CompletableFuture<CompletableFuture<Void>> called = new CompletableFuture<>();
    connection
        .link()
        .after(
            others,
            turnedAway -> {
              if (commands.isOpen()) {
                called.complete(function.get());
                commands.resume();
              }
            });
    return completeAfter(own, called.thenCompose(drained -> drained));
  }

  private void answer(TaskManagementRequest request, Result result) {
    if (!commands.isOpen()) {
      return;
    }
    connection
        .outbox()
        .enqueue(
            new Outbox.Reply() {
              @Override
              public Response next() {
                return Response.taskManagement(request.taskTag(), result);
              }

              @Override
              public boolean hasNext() {
                return false;
              }

              @Override
              public void done() {
                pending--;
                if (request.function() == Function.TARGET_COLD_RESET) {
                  sessionsOfTarget()
                      .forEach(each -> each.link().drop("an initiator reset the target"));
                }
              }
            });
  }

  private List<Session> sessionsOfTarget() {
    return connection.portal().sessions().of(session.target());
  }

  private static CompletableFuture<Result> onDisk(
      TaskManagementRequest request, Supplier<CompletableFuture<Result>> function) {
    return request.lun() == Nexus.DISK_LUN ? function.get() : completedFuture(Result.NO_SUCH_LUN);
  }

  private static CompletableFuture<Result> completeAfter(CompletableFuture<?>... drained) {
    return CompletableFuture.allOf(drained).thenApply(all -> Result.COMPLETE);
  }
}
