package io.sealgate.scsi;

import java.util.concurrent.CompletableFuture;

/**
 * One initiator port's connection to a target. Thread-safe, and no method blocks.
 *
 * <p>A LUN is its eight bytes as one big-endian number. Each future completes, never exceptionally,
 * once none of the tasks that the call aborted can change the disk any more.
 */
public interface Nexus {
  /** The LUN of the one disk. */
  long DISK_LUN = 0;

  /** Enters a command into the task set. Commands arrive in the initiator's order. */
  Task enter(long lun, byte[] cdb, Task.Attribute attribute, Task.Listener listener);

  /** Aborts this nexus's tasks. */
  CompletableFuture<Void> abortTaskSet();

  /** Aborts the tasks of every nexus. */
  CompletableFuture<Void> clearTaskSet();

  /** Also drops a RESERVE and raises a unit attention. With one disk, this resets the target. */
  CompletableFuture<Void> resetLogicalUnit();

  /** The nexus is lost or logged out: aborts its tasks and drops its RESERVE. */
  CompletableFuture<Void> close();
}
