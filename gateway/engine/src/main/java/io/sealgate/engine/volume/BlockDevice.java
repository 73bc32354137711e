package io.sealgate.engine.volume;

import io.sealgate.engine.FullException;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import java.io.IOException;

/**
 * A thin disk, addressed in bytes at any alignment. Thread-safe. Calls block, must not be
 * interrupted, and keep no reference to their arrays. Concurrent changes share one commit, so a
 * thread for each command is what makes a deep queue fast.
 *
 * <p>A call fails with {@link IntegrityException} if stored data that it needs does not verify,
 * {@link UnavailableException} (or {@link FullException}) if it may be tried again, or {@link
 * DetachedException}. A change that has returned or failed never takes effect later.
 */
public interface BlockDevice {
  /** The most that one read, write or update may move. */
  int MAX_TRANSFER_BYTES = 4 << 20;

  /** A run of bytes that are all stored, or all holes. Holes read as zeros. */
  record Allocation(boolean mapped, long lengthBytes) {}

  /** Changes a range's bytes in place, and returns whether to write them. */
  interface Edit {
    boolean apply(byte[] content);
  }

  /** A multiple of {@link #blockBytes()}. May grow at any time. */
  long sizeBytes();

  /** The unit of sealing and of allocation. Changing part of one costs a read. */
  int blockBytes();

  /** Whether changes are durable only after {@link #flush()}, and not on return. */
  boolean cachesWrites();

  /** After a failure, {@code into} holds nothing that may be used. */
  void read(long offsetBytes, byte[] into, int at, int length) throws IOException;

  void write(long offsetBytes, byte[] from, int at, int length) throws IOException;

  /**
   * Reads, edits and writes a range with no other change to it between. Returns the edit's word.
   */
  boolean update(long offsetBytes, int length, Edit edit) throws IOException;

  /** Makes the whole range read as zeros, and frees the blocks inside it. Quick at any length. */
  void trim(long offsetBytes, long lengthBytes) throws IOException;

  /**
   * Makes every change that has returned durable.
   *
   * @throws CacheLostException once, after a crash
   */
  void flush() throws IOException;

  /**
   * The run that starts at an offset inside the disk. It ends at a block's end, and the next may be
   * of the same kind. What cannot be verified counts as mapped.
   */
  Allocation allocationAt(long offsetBytes) throws IOException;
}
