package io.sealgate.engine.volume;

import static java.util.Objects.requireNonNull;

import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.blob.CheckedAccess;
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
import java.util.concurrent.atomic.AtomicReference;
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

  private final CheckedAccess backend;
  private final Supplier<BlobLedger> ledgers;
  private final Limits limits;
  private final WriteMemory memory;
  private final MapPages sharedPages;
  private final BlockOpener opener;

  /** Asks {@code ledgers} for the gateway's open writer whenever it starts a blob. */
  public VolumeEngine(
      CheckedAccess backend, PageIndex index, Keyring keyring, Supplier<BlobLedger> ledgers) {
    this(backend, index, keyring, ledgers, Limits.DEFAULT);
  }

  /** The same, within a budget. */
  public VolumeEngine(
      CheckedAccess backend,
      PageIndex index,
      Keyring keyring,
      Supplier<BlobLedger> ledgers,
      long cacheBytes,
      WriteMemory memory) {
    this(backend, index, keyring, ledgers, Limits.DEFAULT, cacheBytes, memory);
  }

  VolumeEngine(
      CheckedAccess backend,
      PageIndex index,
      Keyring keyring,
      Supplier<BlobLedger> ledgers,
      Limits limits) {
    this(backend, index, keyring, ledgers, limits, PAGE_CACHE_BYTES, WriteMemory.unlimited());
  }

  VolumeEngine(
      CheckedAccess backend,
      PageIndex index,
      Keyring keyring,
      Supplier<BlobLedger> ledgers,
      Limits limits,
      long cacheBytes,
      WriteMemory memory) {
    this.memory = memory;
    this.backend = backend;
    this.ledgers = ledgers;
    this.limits = limits;
    this.sharedPages = new MapPages(backend, index, keyring, cacheBytes);
    this.opener = new BlockOpener(backend, keyring);
  }

  private VolumeEngine(VolumeEngine shared, CheckedAccess backend) {
    this.backend = backend;
    this.ledgers = shared.ledgers;
    this.limits = shared.limits;
    this.memory = shared.memory;
    this.sharedPages = shared.sharedPages.through(backend);
    this.opener = shared.opener.through(backend);
  }

  /** An engine with the same caches, and another view of the same blobs. */
  public VolumeEngine through(CheckedAccess view) {
    return new VolumeEngine(this, view);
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

  /** Reads nothing yet. */
  public Snapshot openSnapshot(
      SealingPolicy policy, long sizeBytes, VolumeRoot root, Snapshot.DamageListener listener) {
    Attachment frozen = new Attachment(policy, sizeBytes, /* writeBack= */ false, root, 0, 0);
    return new Snapshot(
        new DamageCheck(backend, new FrozenAnchor(listener), () -> 0, () -> sizeBytes),
        () -> assemble(frozen, new FrozenAnchor(damage -> {})));
  }

  BlockVolume assemble(Attachment attachment, VolumeAnchor anchor) throws IOException {
    AtomicLong sizeBytes = new AtomicLong(attachment.sizeBytes());
    AtomicReference<Layout> layoutNow =
        new AtomicReference<>(Layout.of(attachment.policy(), attachment.root().sizes()));
    Supplier<Layout> layout = () -> requireNonNull(layoutNow.get());
    MapPages pages = sharedPages.meteredBy(attachment.meter());
    Replay replayed = replay(attachment, anchor, pages);
    TreeReader trees = new TreeReader(pages);
    RecordedMap map = new RecordedMap(trees, replayed);
    SpacePolicy space = new SpacePolicy(map, limits.smallestBlobBytes());
    SealingLog log = newLog(layout, space, pages);
    WriteMemory.Account account = memory.new Account();
    Journal journal =
        new Journal(attachment, layoutNow, replayed, anchor, map, log, limits, account);
    DamageCheck check = new DamageCheck(backend, anchor, journal::drops, sizeBytes::get);
    TreeWriter writer = new TreeWriter(journal, map, pages, check, newLog(layout, space, pages));
    Rewriter rewriter =
        new Rewriter(writer, trees, opener, check, sizeBytes::get, layout, limits.batchBytes());
    Census census = new Census(map, trees, writer, journal, check);
    Compactor compactor =
        new Compactor(anchor, journal, writer, rewriter, census, space, limits.censusBlobs());
    Upkeep upkeep = new Upkeep(journal, writer, compactor, space);
    Phases phases =
        new Phases(upkeep::record, attachment.writeBack(), limits.phaseBytes(), account);
    VolumeReader reader = new VolumeReader(layout, phases, map, opener, check);
    Drafts drafts =
        new Drafts(
            layout,
            sizeBytes::get,
            reader,
            log.sealing(),
            phases,
            attachment.kept(),
            attachment.writeBack());
    Resealer resealer =
        new Resealer(reader, drafts, phases, journal, writer, map, check, limits.phaseBytes() / 4);
    return new BlockVolume(
        attachment, sizeBytes, reader, drafts, phases, journal, writer, upkeep, resealer);
  }

  private Replay replay(Attachment attachment, VolumeAnchor anchor, MapPages pages)
      throws IOException {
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

  private SealingLog newLog(Supplier<Layout> layout, SpacePolicy space, MapPages pages) {
    BlobLog blobs = new BlobLog(backend, ledgers, space::blobBytes);
    return new SealingLog(new Sealing(layout, limits), blobs, pages);
  }
}
