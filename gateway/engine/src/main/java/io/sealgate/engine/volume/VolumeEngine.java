package io.sealgate.engine.volume;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.blob.MarkedBlobStore;
import io.sealgate.engine.blockmap.Link;
import io.sealgate.engine.blockmap.MapPages;
import io.sealgate.engine.blockmap.PageRef;
import io.sealgate.engine.blockmap.Replay;
import io.sealgate.engine.blockmap.TreeReader;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.Keyring;
import io.sealgate.engine.seal.SealingPolicy;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Attaches block volumes, and holds the caches that they share. Thread-safe. */
public final class VolumeEngine {
  /** Holds the pages of about 2 GiB at 4 KiB a block. The index serves the rest. */
  private static final long PAGE_CACHE_BYTES = 64L << 20;

  /**
   * A volume as the metadata service has it.
   *
   * @param sequence the root's
   * @param storedBytes the length of all blobs that the volume holds
   */
  public record Attachment(
      SealingPolicy policy,
      long sizeBytes,
      boolean writeBack,
      VolumeRoot root,
      long sequence,
      long storedBytes,
      PageMeter meter,
      KeptBlocks kept) {
    /** A volume that nobody measures, and that keeps no plaintext. */
    public Attachment(
        SealingPolicy policy,
        long sizeBytes,
        boolean writeBack,
        VolumeRoot root,
        long sequence,
        long storedBytes) {
      this(
          policy,
          sizeBytes,
          writeBack,
          root,
          sequence,
          storedBytes,
          PageMeter.NONE,
          KeptBlocks.NONE);
    }
  }

  private final MarkedBlobStore backend;
  private final Supplier<BlobLedger> ledgers;
  private final Limits limits;
  private final MapPages pages;
  private final BlockOpener opener;

  /** Asks {@code ledgers} for the gateway's open writer whenever it starts a blob. */
  public VolumeEngine(
      MarkedBlobStore backend, PageIndex index, Keyring keyring, Supplier<BlobLedger> ledgers) {
    this(backend, index, keyring, ledgers, Limits.DEFAULT);
  }

  VolumeEngine(
      MarkedBlobStore backend,
      PageIndex index,
      Keyring keyring,
      Supplier<BlobLedger> ledgers,
      Limits limits) {
    this.backend = backend;
    this.ledgers = ledgers;
    this.limits = limits;
    this.pages = new MapPages(backend, index, keyring, PAGE_CACHE_BYTES);
    this.opener = new BlockOpener(backend, keyring);
  }

  /**
   * Replays the journal and starts the volume's threads. Succeeds even if the journal is damaged:
   * then each block fails until it is overwritten, or the backend is put right.
   */
  public BlockVolume attach(Attachment attachment, VolumeAnchor anchor) throws IOException {
    BlockVolume volume = assemble(attachment, anchor);
    volume.startBackgroundWork();
    return volume;
  }

  BlockVolume assemble(Attachment attachment, VolumeAnchor anchor) throws IOException {
    int blockBytes = attachment.policy().blockSize().bytes();
    AtomicLong sizeBytes = new AtomicLong(attachment.sizeBytes());
    Replay replayed = replay(attachment, anchor);
    TreeReader trees = new TreeReader(pages);
    RecordedMap map = new RecordedMap(trees, replayed);
    SpacePolicy space = new SpacePolicy(map, blockBytes, limits.smallestBlobBytes());
    Journal journal =
        new Journal(attachment, replayed, anchor, map, newLog(attachment, space), limits);
    DamageCheck check = new DamageCheck(backend, anchor, journal::drops, sizeBytes::get);

    TreeWriter writer = new TreeWriter(journal, map, pages, check, newLog(attachment, space));
    Rewriter rewriter =
        new Rewriter(writer, trees, opener, check, sizeBytes::get, blockBytes, limits.batchBytes());
    Census census = new Census(map, trees, writer, journal, check);
    Compactor compactor =
        new Compactor(anchor, journal, writer, rewriter, census, space, limits.censusBlobs());
    Upkeep upkeep = new Upkeep(journal, writer, compactor, space);

    Phases phases =
        new Phases(upkeep::record, attachment.writeBack(), limits.phaseBytes() / blockBytes);
    VolumeReader reader = new VolumeReader(blockBytes, phases, map, opener, check);
    return new BlockVolume(attachment, sizeBytes, reader, phases, journal, writer, upkeep);
  }

  private Replay replay(Attachment attachment, VolumeAnchor anchor) throws IOException {
    PageRef head = attachment.root().head().orElse(null);
    if (head == null) {
      return Replay.of(null);
    }
    try {
      return new DamageCheck(backend, anchor, () -> 0, attachment::sizeBytes)
          .run(() -> Replay.from(head, pages));
    } catch (IntegrityException e) {
      return Replay.of(Link.inherited(head));
    }
  }

  private SealingLog newLog(Attachment attachment, SpacePolicy space) {
    BlobLog blobs = new BlobLog(backend, ledgers, space::blobBytes);
    return new SealingLog(attachment.policy(), limits, blobs, pages);
  }
}
