package io.sealgate.scsi;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** A command that never entered the task set, which was full or closed to its nexus. */
final class RefusedTask implements Task {
  private final Listener listener;
  private final boolean nexusClosed;
  private final AtomicBoolean ended = new AtomicBoolean();

  RefusedTask(Listener listener, boolean nexusClosed) {
    this.listener = listener;
    this.nexusClosed = nexusClosed;
  }

  @Override
  public int dataOutBytes() {
    return 0;
  }

  @Override
  public int dataInBytes() {
    return 0;
  }

  @Override
  public void start(ByteBuf dataOut, long offeredBytes) {
    dataOut.release();
    if (ended.getAndSet(true)) {
      return;
    }
    if (nexusClosed) {
      listener.aborted();
    } else {
      listener.completed(
          new Outcome(Outcome.TASK_SET_FULL, Optional.empty(), Unpooled.EMPTY_BUFFER));
    }
  }

  @Override
  public CompletableFuture<Void> abort() {
    if (!ended.getAndSet(true)) {
      listener.aborted();
    }
    return CompletableFuture.completedFuture(null);
  }
}
