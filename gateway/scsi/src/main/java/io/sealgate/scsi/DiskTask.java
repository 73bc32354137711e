package io.sealgate.scsi;

import io.netty.buffer.ByteBuf;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** One command's life. Whichever thread moves it to {@code ENDED} tells the listener. */
final class DiskTask implements Task {
  private enum State {
    AWAITING_DATA,
    READY,
    RUNNING,
    ENDED
  }

  private final TaskSet tasks;
  private final DeviceServer server;
  private final Plan plan;
  private final Request request;
  private final Attribute attribute;
  private final Listener listener;
  private final AtomicReference<State> state = new AtomicReference<>(State.AWAITING_DATA);
  private final CompletableFuture<Void> ended = new CompletableFuture<>();

  DiskTask(
      TaskSet tasks,
      DeviceServer server,
      Plan plan,
      Request request,
      Attribute attribute,
      Listener listener) {
    this.tasks = tasks;
    this.server = server;
    this.plan = plan;
    this.request = request;
    this.attribute = attribute;
    this.listener = listener;
  }

  Request request() {
    return request;
  }

  Attribute attribute() {
    return attribute;
  }

  @Override
  public int dataOutBytes() {
    return plan.dataOutBytes();
  }

  @Override
  public void start(ByteBuf dataOut, long offeredBytes) {
    request.receive(dataOut, offeredBytes);
    if (state.compareAndSet(State.AWAITING_DATA, State.READY)) {
      tasks.ready(this);
    } else {
      dataOut.release();
    }
  }

  @Override
  public CompletableFuture<Void> abort() {
    request.abort();
    if (state.compareAndSet(State.AWAITING_DATA, State.ENDED)) {
      end(listener::aborted);
    } else if (state.compareAndSet(State.READY, State.ENDED)) {
      request.finish().release();
      end(listener::aborted);
    }
    return ended.copy();
  }

  /** Runs on a worker thread. */
  void run() {
    if (!state.compareAndSet(State.READY, State.RUNNING)) {
      return;
    }
    CommandFailure failure =
        request.isAborted() ? CommandFailure.noStatus() : server.run(plan, request);
    ByteBuf dataIn = request.finish();
    state.set(State.ENDED);
    if (!request.isAborted() && (failure == null || failure.hasStatus())) {
      end(() -> listener.completed(server.outcome(failure, dataIn)));
      return;
    }
    dataIn.release();
    if (failure != null) {
      failure.condition().ifPresent(condition -> server.keepUntold(request.nexus(), condition));
    }
    end(listener::aborted);
  }

  /** The listener comes first, so that status precedes what an ORDERED task or an abort held up. */
  private void end(Runnable tellListener) {
    try {
      tellListener.run();
    } finally {
      tasks.remove(this);
      ended.complete(null);
    }
  }
}
