package io.sealgate.scsi;

import io.netty.buffer.ByteBuf;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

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
  private final AtomicReference<@Nullable SenseCode> news = new AtomicReference<>();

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
  public int dataInBytes() {
    return plan.dataInBytes();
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
    keepNews();
    if (state.compareAndSet(State.AWAITING_DATA, State.ENDED)) {
      end(listener::aborted);
    } else if (state.compareAndSet(State.READY, State.ENDED)) {
      request.finish().release();
      end(listener::aborted);
    }
    return ended.copy();
  }

  @Override
  public void heard() {
    news.set(null);
    request.nexus().unheardCacheLoss().compareAndSet(this, null);
  }

  /** Runs on a worker thread. */
  void run() {
    if (!state.compareAndSet(State.READY, State.RUNNING)) {
      return;
    }
    CommandFailure failure =
        request.isAborted() ? CommandFailure.noStatus() : server.run(plan, request);
    ByteBuf dataIn = request.finish();
    if (failure != null) {
      failure.senseCode().ifPresent(news::set);
    }
    state.set(State.ENDED);
    if (!request.isAborted() && (failure == null || failure.hasStatus())) {
      if (failure != null && failure.is(SenseCode.WRITE_ERROR)) {
        request.nexus().unheardCacheLoss().set(this);
      }
      end(() -> listener.completed(server.outcome(failure, dataIn)));
      return;
    }
    dataIn.release();
    keepNews();
    end(listener::aborted);
  }

  /** Also for an abort that comes after the outcome, which the transport may then not send. */
  private void keepNews() {
    SenseCode untold = news.getAndSet(null);
    if (untold != null) {
      server.keepUntold(request.nexus(), untold);
    }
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
