package io.sealgate.workload.contents;

import io.sealgate.contract.Contents;
import io.sealgate.engine.seal.BlockSize;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongToIntFunction;

/**
 * Judges samples of one volume's writes with the sealers' own tests, at every block size.
 * Thread-safe. It keeps no plaintext between calls, only byte counts summed over blocks.
 *
 * <p>Judging a byte takes up to ten times as long as writing it. So a sampler judges its first 64
 * MiB in full, and then ever less, down to one part in 1,024 from 8 GiB on.
 */
public final class ContentSampler {
  private static final int CELL_BYTES = BlockSize.MAX_BYTES;

  private final LongToIntFunction weightOfPosition;
  private final AtomicLong seenBytes;
  private final Tally tally = new Tally();

  public ContentSampler() {
    this(Schedule::weightAt, 0);
  }

  private ContentSampler(LongToIntFunction weightOfPosition, long seenBytes) {
    this.weightOfPosition = weightOfPosition;
    this.seenBytes = new AtomicLong(seenBytes);
  }

  /** A sampler that judges all it is given. */
  public static ContentSampler exhaustive() {
    return new ContentSampler(position -> 1, 0);
  }

  /** A sampler that is as sparse from the start as any other is in the long run. */
  public static ContentSampler settled() {
    return new ContentSampler(Schedule::weightAt, Schedule.SETTLED_BYTES);
  }

  /**
   * Takes in written bytes. Pieces that are cut at multiples of 64 KiB tell the most.
   *
   * @param offsetBytes where they go in the block volume, or in the object's part
   */
  public void sample(long offsetBytes, byte[] plain, int at, int length) {
    Objects.checkFromIndexSize(at, length, plain.length);
    long position = seenBytes.getAndAdd(length);
    for (int done = 0; done < length; ) {
      int piece = (int) Math.min(length - done, CELL_BYTES - (offsetBytes + done) % CELL_BYTES);
      int weight = weightOfPosition.applyAsInt(position + done);
      if (weight > 0) {
        tally.add(offsetBytes + done, plain, at + done, piece, weight);
      }
      done += piece;
    }
  }

  /** What was found since the last call. */
  public Contents drain() {
    return tally.drain();
  }
}
