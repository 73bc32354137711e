package io.sealgate.engine.volume;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnreadableException;
import io.sealgate.engine.blockmap.Addresses;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSize;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/**
 * Brings a live volume's blocks under its present sealing. It locks, reads and writes chunks as a
 * host's request does, so neither can undo the other, and each move is whole in one phase.
 */
final class Resealer {
  /** One lock and one read. */
  private static final int RUN_BYTES = 16 * Layout.CHUNK_BYTES;

  /** Bounds a step that finds little to do. */
  private static final int RUNS_PER_STEP = 1024;

  private final VolumeReader reader;
  private final Drafts drafts;
  private final Phases phases;
  private final Journal journal;
  private final TreeWriter writer;
  private final RecordedMap map;
  private final DamageCheck check;
  private final long stepBytes;

  Resealer(
      VolumeReader reader,
      Drafts drafts,
      Phases phases,
      Journal journal,
      TreeWriter writer,
      RecordedMap map,
      DamageCheck check,
      long stepBytes) {
    this.reader = reader;
    this.drafts = drafts;
    this.phases = phases;
    this.journal = journal;
    this.writer = writer;
    this.map = map;
    this.check = check;
    this.stepBytes = stepBytes;
  }

  Resealed step(long fromBytes, long sizeBytes) throws IOException {
    long discardsBefore = phases.discards();
    // Writes that were sealed before the change must be in sight.
    phases.flush();
    Resealed step = new Step(Layout.chunkStart(fromBytes), Layout.chunkEnd(sizeBytes)).run();
    // Hosts' changes count too: if one were lost, a stale block beneath it would be back.
    phases.flush();
    phases.checkNoDiscardSince(discardsBefore);
    return step;
  }

  /** Strikes from the root each former size of which no block is left. */
  boolean finish(LongSupplier sizeBytes) throws IOException {
    phases.flush();
    writer.foldIf(journal::hasChanges);
    if (journal.layout().isMixed()) {
      drafts.between(() -> {
        phases.flush();
        List<BlockSize> left = new ArrayList<>();
        for (BlockSize former : journal.layout().formerSizes()) {
          if (mayHold(former, sizeBytes.getAsLong())) {
            left.add(former);
          }
        }
        journal.keepOnly(left);
      });
    }
    return !journal.layout().isMixed();
  }

  private boolean mayHold(BlockSize size, long sizeBytes) throws IOException {
    long endBytes = Layout.chunkEnd(sizeBytes);
    long end = Addresses.after(size, endBytes);
    try {
      // Skipping stops also at a slot that is inherited, though it may turn out to be a hole.
      for (long chunk = 0; chunk < endBytes; chunk += Layout.CHUNK_BYTES) {
        long from = Addresses.of(size, chunk);
        long next = check.runPastUnreadable(() -> map.skipHoles(from, end));
        chunk = Layout.chunkStart(Addresses.offsetBytes(next));
        if (chunk < endBytes && reader.mayHold(size, chunk)) {
          return true;
        }
      }
      return false;
    } catch (IntegrityException e) {
      return true;
    }
  }

  private final class Step {
    private final long endBytes;
    private final byte[] content = new byte[RUN_BYTES];
    private long cursor;
    private long movedBytes;
    private long damagedBytes;

    Step(long fromBytes, long endBytes) {
      this.cursor = fromBytes;
      this.endBytes = endBytes;
    }

    Resealed run() throws IOException {
      try {
        for (int runs = 0; runs < RUNS_PER_STEP && movedBytes < stepBytes && skipHoles(); runs++) {
          long limit = Math.min(endBytes, cursor + RUN_BYTES);
          drafts.submit(cursor, limit, KeptBlocks.Use.NONE, draft -> takeRun(draft, limit));
        }
      } finally {
        Arrays.fill(content, (byte) 0);
      }
      return new Resealed(cursor, movedBytes, damagedBytes);
    }

    /** Returns whether anything is left. */
    private boolean skipHoles() throws IOException {
      for (long limit = endBytes; limit > cursor; ) {
        try {
          cursor = Layout.chunkStart(reader.skipHoles(cursor, limit, true));
          break;
        } catch (IntegrityException | UnreadableException e) {
          // Met again, and judged, when the run that it concerns is read.
          limit = Math.min(limit - Layout.CHUNK_BYTES, Layout.chunkStart(startOf(e)));
        }
      }
      return cursor < endBytes;
    }

    /** Moves the first run of stale chunks, and the cursor past it. */
    private boolean takeRun(Draft draft, long limit) throws IOException {
      while (cursor < limit && !isStale(draft.layout(), cursor)) {
        cursor += Layout.CHUNK_BYTES;
      }
      long end = cursor;
      while (end < limit && isStale(draft.layout(), end)) {
        end += Layout.CHUNK_BYTES;
      }
      while (end > cursor) {
        try {
          move(draft, end);
          return true;
        } catch (IntegrityException e) {
          end = Math.min(end - Layout.CHUNK_BYTES, Layout.chunkStart(e.offsetBytes()));
          if (end <= cursor) {
            long next =
                Math.clamp(
                    Layout.chunkEnd(e.offsetBytes() + e.lengthBytes()),
                    cursor + Layout.CHUNK_BYTES,
                    endBytes);
            damagedBytes += next - cursor;
            cursor = next;
          }
        }
      }
      return false;
    }

    private void move(Draft draft, long end) throws IOException {
      int length = (int) (Math.min(end, draft.sizeBytes()) - cursor);
      Arrays.fill(content, length, (int) (end - cursor), (byte) 0);
      Destination into = new Destination(cursor, content, 0, length);
      List<Long> starts = check.runPastUnreadable(() -> read(into, draft.layout().size()));
      draft.clear(cursor, end);
      for (long start : starts) {
        draft.put(Addresses.of(draft.layout().size(), start), content, (int) (start - cursor));
        movedBytes += draft.layout().size().bytes();
      }
      cursor = end;
    }

    /** Returns where the blocks of the new size start that are more than holes. */
    private List<Long> read(Destination into, BlockSize size) throws IOException {
      try (RangeView view = reader.view(into.fromBytes(), into.toBytes(), true)) {
        reader.fill(view, into, KeptBlocks.Use.NONE);
        return LongStream.iterate(
                into.fromBytes(), at -> at < into.toBytes(), at -> at + size.bytes())
            .filter(at -> view.nextMapped(at) < Math.min(at + size.bytes(), into.toBytes()))
            .boxed()
            .toList();
      }
    }
  }

  private boolean isStale(Layout layout, long chunkStart) throws IOException {
    for (BlockSize former : layout.formerSizes()) {
      if (reader.mayHold(former, chunkStart)) {
        return true;
      }
    }
    long chunkEnd = chunkStart + Layout.CHUNK_BYTES;
    try (RangeView view = RangeView.of(List.of(layout.size()), chunkStart, chunkEnd, phases, map)) {
      return view.zones().getFirst().stored().anyMatch(block -> !layout.seals(block.epoch()));
    } catch (IntegrityException | UnreadableException e) {
      return true;
    }
  }

  private static long startOf(IOException failure) {
    return failure instanceof UnreadableException unreadable
        ? unreadable.offsetBytes()
        : ((IntegrityException) failure).offsetBytes();
  }
}
