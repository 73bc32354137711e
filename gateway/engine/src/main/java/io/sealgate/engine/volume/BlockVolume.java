package io.sealgate.engine.volume;

import io.sealgate.engine.plaintext.Access;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.volume.BlockDevice.Allocation;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** An attached volume. */
public final class BlockVolume implements BlockDevice, AutoCloseable {
  private final boolean writeBack;
  private final KeptBlocks kept;
  private final AtomicLong sizeBytes;
  private final VolumeReader reader;
  private final Drafts drafts;
  private final Phases phases;
  private final Journal journal;
  private final TreeWriter treeWriter;
  private final Upkeep upkeep;
  private final Resealer resealer;

  BlockVolume(
      VolumeEngine.Attachment attachment,
      AtomicLong sizeBytes,
      VolumeReader reader,
      Drafts drafts,
      Phases phases,
      Journal journal,
      TreeWriter treeWriter,
      Upkeep upkeep,
      Resealer resealer) {
    this.writeBack = attachment.writeBack();
    this.kept = attachment.kept();
    this.sizeBytes = sizeBytes;
    this.reader = reader;
    this.drafts = drafts;
    this.phases = phases;
    this.journal = journal;
    this.treeWriter = treeWriter;
    this.upkeep = upkeep;
    this.resealer = resealer;
  }

  @Override
  public long sizeBytes() {
    return sizeBytes.get();
  }

  /** A size below the present one is stale news, and ignored. */
  public void growTo(long newSizeBytes) {
    sizeBytes.accumulateAndGet(newSizeBytes, Math::max);
  }

  /** Follows {@link #sealWith}, after which the volume's size need not be a multiple of it. */
  @Override
  public int blockBytes() {
    return journal.layout().size().bytes();
  }

  @Override
  public boolean cachesWrites() {
    return writeBack;
  }

  @Override
  public void read(long offsetBytes, byte[] into, int at, int length) throws IOException {
    checkTransfer(offsetBytes, length);
    if (length > 0) {
      KeptBlocks.Use use = begin(false, offsetBytes, length);
      // On a write-through volume, what is not recorded is not acknowledged, and may yet fail.
      reader.read(new Destination(offsetBytes, into, at, length), writeBack, use);
    }
  }

  @Override
  public void write(long offsetBytes, byte[] from, int at, int length) throws IOException {
    checkTransfer(offsetBytes, length);
    if (length > 0) {
      change(
          offsetBytes,
          length,
          begin(true, offsetBytes, length),
          draft -> {
            draft.write(offsetBytes, from, at, length);
            journal.tally().take(from, at, length);
            return true;
          });
    }
  }

  @Override
  public boolean update(long offsetBytes, int length, Edit edit) throws IOException {
    checkTransfer(offsetBytes, length);
    byte[] content = new byte[length];
    if (length == 0) {
      return edit.apply(content);
    }
    try {
      return change(
          offsetBytes,
          length,
          begin(true, offsetBytes, length),
          draft -> {
            draft.read(offsetBytes, content, length);
            boolean edited = edit.apply(content);
            if (edited) {
              draft.write(offsetBytes, content, 0, length);
            }
            return edited;
          });
    } finally {
      Arrays.fill(content, (byte) 0);
    }
  }

  @Override
  public void trim(long offsetBytes, long lengthBytes) throws IOException {
    checkRange(offsetBytes, lengthBytes);
    if (lengthBytes > 0) {
      change(
          offsetBytes,
          lengthBytes,
          KeptBlocks.Use.NONE,
          draft -> {
            draft.trim(offsetBytes, lengthBytes);
            kept.forget(0, offsetBytes, offsetBytes + lengthBytes);
            return true;
          });
    }
  }

  @Override
  public void flush() throws IOException {
    journal.checkAttached();
    if (writeBack) {
      phases.flush();
    }
  }

  @Override
  public Allocation allocationAt(long offsetBytes) throws IOException {
    checkRange(offsetBytes, 1);
    return reader.allocation(offsetBytes, sizeBytes(), writeBack);
  }

  /**
   * Seals new data under this policy from now on. Waits for the changes under way; for a new key,
   * flushes.
   */
  public void sealWith(SealingPolicy policy) throws IOException {
    journal.checkAttached();
    SealingPolicy present = journal.layout().policy();
    if (!present.key().version().equals(policy.key().version())) {
      // No blob holds bytes under two keys, so the blobs that are held tell which keys are needed.
      drafts.between(() -> {
        phases.flush();
        treeWriter.betweenBlobs(() -> journal.sealWith(policy));
      });
    } else if (!present.sealsLike(policy)) {
      drafts.between(() -> journal.sealWith(policy));
      // Or blocks that compaction has sealed the old way could land behind a pass.
      treeWriter.awaitRevision();
    }
  }

  /**
   * Verifies and seals again a few MiB of what is not under the present policy. Durable on return.
   * A pass starts at 0, and may be taken up again after a crash if the policy has not changed.
   */
  public Resealed reseal(long fromBytes) throws IOException {
    journal.checkAttached();
    return resealer.step(fromBytes, sizeBytes());
  }

  /**
   * Ends a pass, and lets go of every blob under a former key. Returns false if such a blob is
   * left, or a block of a former size, as happens around damage.
   */
  public boolean finishResealing() throws IOException {
    journal.checkAttached();
    boolean oneSize = resealer.finish(this::sizeBytes);
    return upkeep.shedFormerKeys() && oneSize;
  }

  /** Flushes, and brings the operator's figures up to date. */
  public void settle() throws IOException {
    flush();
    treeWriter.foldIf(journal::hasChanges);
  }

  /**
   * Compacts now, as an idle volume does by itself, and for less gain. A host's write cuts it down
   * to what a busy one does. Returns false if a damaged page stopped it.
   */
  public boolean compact() throws IOException {
    settle();
    boolean done = upkeep.collect();
    settle();
    return done;
  }

  /** Whether no background work is left. */
  public boolean isTidy() {
    return !phases.hasWaited(Duration.ZERO) && upkeep.isTidy();
  }

  /** True after {@link #close()}, a lost lease, or a fault that leaves memory in doubt. */
  public boolean isDetached() {
    return journal.isDetached();
  }

  /** Stops at once: flushes nothing, wipes what waits in the clear, and does not block. */
  @Override
  public void close() {
    journal.detach();
    phases.close();
    upkeep.wake();
  }

  void startBackgroundWork() {
    upkeep.start();
    if (writeBack) {
      FlushTimer.start(phases, journal);
    }
  }

  Upkeep upkeep() {
    return upkeep;
  }

  private KeptBlocks.Use begin(boolean write, long offsetBytes, int length)
      throws DetachedException {
    KeptBlocks.Use use = kept.begin(new Access(write, 0, offsetBytes, length, 0));
    // The wipe that follows a close stops only those requests that began before it.
    journal.checkAttached();
    return use;
  }

  private boolean change(
      long offsetBytes, long lengthBytes, KeptBlocks.Use use, Drafts.Author author)
      throws IOException {
    long discardsBefore = phases.discards();
    try {
      Phases.Phase phase = drafts.submit(offsetBytes, offsetBytes + lengthBytes, use, author);
      if (!writeBack && phase != null) {
        phases.await(phase);
      } else if (!writeBack) {
        // The verdict may rest on writes that are not durable yet.
        phases.flush();
        phases.checkNoDiscardSince(discardsBefore);
      } else if (phase != null) {
        phases.makeRoom(phase);
      }
      return phase != null;
    } catch (IOException | RuntimeException e) {
      kept.forget(0, offsetBytes, offsetBytes + lengthBytes);
      throw e;
    }
  }

  private void checkTransfer(long offsetBytes, int length) throws DetachedException {
    if (length > MAX_TRANSFER_BYTES) {
      throw new IllegalArgumentException(length + " bytes are more than one call may move");
    }
    checkRange(offsetBytes, length);
  }

  private void checkRange(long offsetBytes, long lengthBytes) throws DetachedException {
    journal.checkAttached();
    Objects.checkFromIndexSize(offsetBytes, lengthBytes, sizeBytes());
  }
}
