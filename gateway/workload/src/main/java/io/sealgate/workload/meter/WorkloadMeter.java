package io.sealgate.workload.meter;

import io.sealgate.contract.Workload;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.plaintext.Access;
import io.sealgate.workload.contents.ContentSampler;

/** Measures all of one volume's {@link Workload} but its exposure. Thread-safe. */
public final class WorkloadMeter implements PageMeter {
  /** In place of an object's length: the request is to a block volume. */
  public static final long DISK = Long.MAX_VALUE;

  private final RequestCounter reads = new RequestCounter();
  private final RequestCounter writes = new RequestCounter();
  private final PageCounter pages = new PageCounter();
  private final ContentSampler contents;
  private final ReuseSampler reuse;

  /** Takes a bounded amount of memory, and measures reuse in blocks of the given size. */
  public WorkloadMeter(int blockBytes) {
    this(ReuseSampler.bounded(blockBytes));
  }

  /** Takes over the sampler. */
  public WorkloadMeter(ReuseSampler reuse) {
    this(reuse, new ContentSampler());
  }

  /** Takes over the samplers. */
  public WorkloadMeter(ReuseSampler reuse, ContentSampler contents) {
    this.reuse = reuse;
    this.contents = contents;
  }

  /**
   * Counts a request that succeeded.
   *
   * @param objectBytes the length of its object or part, or {@link #DISK}
   * @param startNanos as {@code endNanos}, from {@link System#nanoTime}
   */
  public synchronized void countRequest(
      Access access, long objectBytes, long startNanos, long endNanos) {
    (access.write() ? writes : reads).add(access, objectBytes, startNanos, endNanos);
    reuse.add(access, objectBytes);
  }

  /** To be shown all written bytes, with their offset in the file. Keeps none of them. */
  public void sample(long offsetBytes, byte[] plain, int at, int length) {
    contents.sample(offsetBytes, plain, at, length);
  }

  @Override
  public void count(Traffic traffic, int storedBytes) {
    pages.count(traffic, storedBytes);
  }

  /** Follows a change of the volume's block size. */
  public synchronized void useBlocksOf(int blockBytes) {
    reuse.useBlocksOf(blockBytes);
  }

  /** What was measured since the last call. */
  public synchronized Workload drain() {
    return Workload.newBuilder()
        .setReads(reads.drain())
        .setWrites(writes.drain())
        .setWritten(contents.drain())
        .setPages(pages.drain())
        .setReuse(reuse.drain())
        .build();
  }
}
