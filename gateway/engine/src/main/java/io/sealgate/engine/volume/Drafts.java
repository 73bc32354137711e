package io.sealgate.engine.volume;

import io.sealgate.engine.plaintext.KeptBlocks;
import java.io.IOException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets one draft at a time change any block, and passes it on to the phases. Thread-safe. */
final class Drafts {
  /** Fills in a draft, and returns whether to make its changes. */
  interface Author {
    boolean fill(Draft draft) throws IOException;
  }

  /** What must see no draft under way. */
  interface Interlude {
    void run() throws IOException;
  }

  private final Supplier<Layout> layout;
  private final LongSupplier sizeBytes;
  private final VolumeReader reader;
  private final Sealing sealing;
  private final Phases phases;
  private final KeptBlocks kept;
  private final boolean writeBack;
  private final RangeLocks locks = new RangeLocks();

  Drafts(
      Supplier<Layout> layout,
      LongSupplier sizeBytes,
      VolumeReader reader,
      Sealing sealing,
      Phases phases,
      KeptBlocks kept,
      boolean writeBack) {
    this.layout = layout;
    this.sizeBytes = sizeBytes;
    this.reader = reader;
    this.sealing = sealing;
    this.phases = phases;
    this.kept = kept;
    this.writeBack = writeBack;
  }

  /** Returns the phase that took the changes, or null if the author made none. */
  Phases.@Nullable Phase submit(long fromBytes, long toBytes, KeptBlocks.Use use, Author author)
      throws IOException {
    RangeLocks.Held range = lock(fromBytes, toBytes);
    try (range) {
      long discardsBefore = phases.discards();
      Draft draft =
          new Draft(layout.get(), sizeBytes.getAsLong(), reader, sealing, kept, use, writeBack);
      Phases.Phase phase = null;
      try {
        phase = author.fill(draft) ? phases.add(draft.changes(), discardsBefore) : null;
        return phase;
      } finally {
        if (phase == null) {
          draft.changes().blocks().values().forEach(PendingBlock::release);
        }
      }
    }
  }

  private RangeLocks.Held lock(long fromBytes, long toBytes) {
    while (true) {
      int unit = layout.get().unitBytes();
      RangeLocks.Held range =
          locks.take(fromBytes / unit * unit, Math.ceilDiv(toBytes, unit) * unit);
      if (layout.get().unitBytes() <= unit) {
        return range;
      }
      range.close();
    }
  }

  /** The layout may change only in here. */
  void between(Interlude interlude) throws IOException {
    RangeLocks.Held all = locks.take(0, Long.MAX_VALUE);
    try (all) {
      interlude.run();
    }
  }
}
