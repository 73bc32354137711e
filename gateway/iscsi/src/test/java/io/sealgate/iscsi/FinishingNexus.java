package io.sealgate.iscsi;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sealgate.scsi.Nexus;
import io.sealgate.scsi.Outcome;
import io.sealgate.scsi.Task;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Each task completes just as it is aborted, which with a real disk is a narrow race. */
final class FinishingNexus implements Nexus {
  @Override
  public Task enter(long lun, byte[] cdb, Task.Attribute attribute, Task.Listener listener) {
    return new Task() {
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
      }

      @Override
      public CompletableFuture<Void> abort() {
        listener.completed(new Outcome(Outcome.GOOD, Optional.empty(), Unpooled.EMPTY_BUFFER));
        return completedFuture(null);
      }
    };
  }

  @Override
  public CompletableFuture<Void> abortTaskSet() {
    return completedFuture(null);
  }

  @Override
  public CompletableFuture<Void> clearTaskSet() {
    return completedFuture(null);
  }

  @Override
  public CompletableFuture<Void> resetLogicalUnit() {
    return completedFuture(null);
  }

  @Override
  public CompletableFuture<Void> close() {
    return completedFuture(null);
  }
}
