package io.sealgate.lab.replay;

import io.sealgate.engine.plaintext.Access;
import io.sealgate.engine.plaintext.Forecast;
import io.sealgate.lab.replay.Footprint.Span;
import io.sealgate.lab.trace.Operation;
import io.sealgate.lab.trace.Request;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Looks ahead in a trace, and keeps a block just if its next use is within the threshold and gains
 * by that. It serves one replay of that trace, from the start.
 */
final class Oracle implements Forecast {
  private static final int NEVER = 0;

  private final int blockBytes;

  /** A bit for each block of each request, in the order of the trace. */
  private final BitSet kept = new BitSet();

  private int usesSoFar;

  Oracle(List<Request> requests, Footprint footprint, long thresholdRequests, boolean writeBack) {
    blockBytes = footprint.blockBytes();
    int use =
        requests.stream()
            .filter(Footprint::usesBlocks)
            .mapToInt(request -> footprint.around(request).length())
            .sum();
    // Requests are numbered from 1, and from the end.
    int number = 0;
    int[] nextUses = new int[footprint.blocks()];
    boolean[] overwrittenNext = new boolean[footprint.blocks()];
    for (Request request : requests.reversed()) {
      Span whole = footprint.within(request);
      if (request.operation() == Operation.TRIM) {
        Arrays.fill(nextUses, whole.from(), whole.to(), NEVER);
      } else if (Footprint.usesBlocks(request)) {
        number++;
        boolean write = request.operation() == Operation.WRITE;
        Span span = footprint.around(request);
        for (int block = span.to() - 1; block >= span.from(); block--) {
          use--;
          boolean soon =
              nextUses[block] != NEVER && number - nextUses[block] - 1 <= thresholdRequests;
          // Old plaintext is no help to a write, but a write that waits for another is never
          // sealed.
          if (soon && (!overwrittenNext[block] || (write && writeBack))) {
            kept.set(use);
          }
          nextUses[block] = number;
          overwrittenNext[block] = write && block >= whole.from() && block < whole.to();
        }
      }
    }
  }

  @Override
  public LongPredicate expectedAgain(Access access) {
    int firstUse = usesSoFar;
    long firstBlock = access.offsetBytes() / blockBytes;
    long endBlock = Math.ceilDiv(access.offsetBytes() + access.lengthBytes(), blockBytes);
    usesSoFar += (int) (endBlock - firstBlock);
    return offsetBytes -> kept.get(firstUse + (int) (offsetBytes / blockBytes - firstBlock));
  }
}
