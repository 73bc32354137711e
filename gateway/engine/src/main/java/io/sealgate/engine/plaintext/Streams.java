package io.sealgate.engine.plaintext;

/**
 * Names the stream that a request belongs to, and the parts of that stream. A stream stands for the
 * paper's static I/O call, and its parts for the calls that splitting makes of it.
 */
final class Streams {
  /** Where a block lies in its request. */
  enum Position {
    FIRST,
    INNER,
    LAST
  }

  private static final int RUN_SLOTS = 256;
  private static final int RUN_GAP_REQUESTS = 64;
  private static final int MAX_RECURRENCE_SLOTS = 1 << 15;
  private static final int SMALL_REGION_BLOCKS = 64;
  private static final int LARGE_REGION_BLOCKS = 4096;

  private final int blockBytes;
  private final Streaks runs = new Streaks(RUN_SLOTS, RUN_GAP_REQUESTS);
  private final Streaks recurrences;

  Streams(int blockBytes, long thresholdRequests) {
    this.blockBytes = blockBytes;
    int slots = Math.clamp(8 * thresholdRequests, RUN_SLOTS, MAX_RECURRENCE_SLOTS);
    this.recurrences = new Streaks(slots, thresholdRequests);
  }

  /**
   * What is known of a request when it begins.
   *
   * @param run how many requests in a row led up to this one, each ending where the next began
   * @param recurrence how many in a row began in the same block, each within the threshold
   * @param shape its size class, and whether it ends inside a block
   */
  record Traits(
      long stream, int run, int recurrence, long shape, long smallRegion, long largeRegion) {
    /** The stream's own name, then those of the parts that such a block is in, finest first. */
    long[] names(Position position) {
      long outline = Mix.of(shape, position.name().hashCode());
      return new long[] {
        stream,
        Mix.of(stream, 1, Mix.of(recurrence, outline, smallRegion)),
        Mix.of(stream, 2, Mix.of(recurrence, outline)),
        Mix.of(stream, 3, outline),
        Mix.of(stream, 4, smallRegion),
        Mix.of(stream, 5, largeRegion),
        Mix.of(stream, 6, run)
      };
    }
  }

  Traits describe(Access access, long request) {
    long file = access.file();
    long block = access.offsetBytes() / blockBytes;
    long end = access.offsetBytes() + access.lengthBytes();
    long source = Mix.of(access.stream(), access.write() ? 1 : 0);
    int run =
        runs.extend(Mix.of(source, file, access.offsetBytes()), Mix.of(source, file, end), request);
    int recurrence = recurrences.extend(Mix.of(file, block), Mix.of(file, block), request);
    int sizeClass = Long.numberOfLeadingZeros(access.lengthBytes() - 1);
    return new Traits(
        access.stream() != 0 ? source : Mix.of(source, sizeClass / 2, Math.min(run, 1)),
        run,
        recurrence,
        Mix.of(sizeClass, end % blockBytes == 0 ? 0 : 1),
        Mix.of(file, block / SMALL_REGION_BLOCKS),
        Mix.of(file, block / LARGE_REGION_BLOCKS));
  }
}
