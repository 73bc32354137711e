package io.sealgate.scsi;

import io.netty.buffer.ByteBuf;
import java.util.concurrent.CompletableFuture;

/** A command in the task set. Thread-safe, and no method blocks. */
public interface Task {
  enum Attribute {
    SIMPLE,
    ORDERED,
    HEAD_OF_QUEUE
  }

  /** Exactly one of these is called, once, on any thread. Neither may block. */
  interface Listener {
    /** The listener takes over the outcome's data. */
    void completed(Outcome outcome);

    /** The task ended with no status, and none may be sent. */
    void aborted();
  }

  /**
   * How many bytes the command asks the initiator for, which is at most {@link
   * io.sealgate.engine.volume.BlockDevice#MAX_TRANSFER_BYTES}. Zero if it takes none, or if it will
   * be refused whatever they are.
   */
  int dataOutBytes();

  /**
   * How large a buffer the command reads the disk into, however little the initiator has room for.
   * Zero for other commands, whose replies are small.
   */
  int dataInBytes();

  /**
   * Lets the task run, and takes over the buffer, which is backed by one array unless it is empty.
   * Called once, unless the task was aborted first.
   *
   * @param dataOut at most {@link #dataOutBytes()}, and less if that is all the initiator offered
   * @param offeredBytes the size of the initiator's data-out buffer, which may be larger
   */
  void start(ByteBuf dataOut, long offeredBytes);

  /** Completes once the listener has been told, either way, and the disk cannot change. */
  CompletableFuture<Void> abort();

  /**
   * Says that the initiator has received a CHECK CONDITION. Until then, news in it that must not be
   * missed is told again if the task is aborted or the nexus closes.
   */
  default void heard() {}
}
