package io.sealgate.engine.volume;

import io.sealgate.engine.Samples;
import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.blob.MarkedBlobStore;
import io.sealgate.engine.blockmap.Link;
import io.sealgate.engine.blockmap.MapPages;
import io.sealgate.engine.blockmap.PageRef;
import io.sealgate.engine.blockmap.Replay;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.blockmap.TreeReader;
import io.sealgate.engine.blockmap.Window;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Epoch;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.seal.VolumeKey;
import io.sealgate.engine.tree.PageHash;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** The real engine over a backend, an index and a trusted side that a test can look into. */
final class VolumeRig implements PageIndex, AutoCloseable {
  static final int BLOCK = 4096;

  /** So small that a few dozen writes fold, change epoch, fill blobs and page through them. */
  static final Limits TIGHT =
      new Limits(24 * BLOCK, 6, 80, 4, 300 * BLOCK, 24, 16 * BLOCK, 7, 40 * BLOCK);

  final Faults faults = new Faults();
  final Map<PageHash, byte[]> indexed = new ConcurrentHashMap<>();
  final AppendingStore backend;
  final TrustedState trusted;
  final Map<UUID, VolumeKey> keys =
      new ConcurrentHashMap<>(Map.of(Samples.KEY.version(), Samples.KEY));
  BlobLedger ledger;
  BlockVolume volume;
  boolean writeBack;
  boolean background;
  KeptBlocks kept = KeptBlocks.NONE;
  PageMeter meter = PageMeter.NONE;
  WriteMemory memory = WriteMemory.unlimited();

  private volatile SealingPolicy policy;
  private final long sizeBytes;
  private final Limits limits;
  private long writers;

  VolumeRig(long sizeBytes, Limits limits) {
    this(Scheme.MERKLE, BlockSize.KIB_4, sizeBytes, limits);
  }

  VolumeRig(Scheme scheme, BlockSize blockSize, long sizeBytes, Limits limits) {
    this.policy = new SealingPolicy(Samples.KEY, scheme, blockSize, new Random(1));
    this.sizeBytes = sizeBytes;
    this.limits = limits;
    this.backend = new AppendingStore(faults);
    this.trusted = new TrustedState(backend, faults);
  }

  /** Starts a gateway, which knows nothing of the one before. */
  VolumeRig attach() throws IOException {
    close();
    faults.clear();
    BlobLedger own = new BlobLedger(1, ++writers);
    ledger = own;
    VolumeEngine engine =
        new VolumeEngine(
            new MarkedBlobStore(backend, AppendingStore.DEPLOYMENT),
            this,
            keys::get,
            () -> own,
            limits,
            64 << 20,
            memory);
    VolumeAnchor anchor = trusted.lease(own);
    VolumeEngine.Attachment attachment =
        new VolumeEngine.Attachment(
            policy,
            sizeBytes,
            writeBack,
            trusted.root,
            trusted.sequence,
            trusted.storedBytes(),
            meter,
            kept);
    volume = background ? engine.attach(attachment, anchor) : engine.assemble(attachment, anchor);
    return this;
  }

  /** Of the present root, at a gateway that has no page of it. */
  Snapshot openSnapshot(Snapshot.DamageListener listener) {
    indexed.clear();
    return new VolumeEngine(
            new MarkedBlobStore(backend, AppendingStore.DEPLOYMENT),
            this,
            keys::get,
            () -> ledger,
            limits)
        .openSnapshot(policy, sizeBytes, trusted.root, listener);
  }

  void attachWithoutIndex() throws IOException {
    indexed.clear();
    attach();
  }

  void write(long offsetBytes, byte[] content) throws IOException {
    volume.write(offsetBytes, content, 0, content.length);
  }

  byte[] read(long offsetBytes, int length) throws IOException {
    byte[] content = new byte[length];
    Arrays.fill(content, (byte) 0x55);
    volume.read(offsetBytes, content, 0, length);
    return content;
  }

  /** Holds for later attachments too. */
  void sealWith(Scheme scheme, BlockSize blockSize) throws IOException {
    policy = new SealingPolicy(policy.key(), scheme, blockSize, policy.salts());
    volume.sealWith(policy);
  }

  void rotateKey() throws IOException {
    long number = policy.key().version().getLeastSignificantBits() + 1;
    VolumeKey key = new VolumeKey(new UUID(7, number), Samples.noise(32, number));
    keys.put(key.version(), key);
    policy = new SealingPolicy(key, policy.scheme(), policy.blockSize(), policy.salts());
    volume.sealWith(policy);
  }

  SealingPolicy policy() {
    return policy;
  }

  /** A whole pass, summed up. */
  Resealed resealAll() throws IOException {
    Resealed total = new Resealed(0, 0, 0);
    while (total.nextBytes() < sizeBytes) {
      Resealed step = volume.reseal(total.nextBytes());
      total =
          new Resealed(
              step.nextBytes(),
              total.movedBytes() + step.movedBytes(),
              total.damagedBytes() + step.damagedBytes());
    }
    return total;
  }

  /** The epoch of every block in the tree, once the journal has been folded. */
  List<Epoch> epochs() throws IOException {
    volume.settle();
    List<Epoch> epochs = new ArrayList<>();
    TreeReader trees = new TreeReader(pages());
    Link tree = replay().tree();
    for (var next = trees.nextStretch(tree, 0);
        next.isPresent();
        next = trees.nextStretch(tree, next.get().to())) {
      for (long block = next.get().from(); block < next.get().to(); block++) {
        Optional.ofNullable(next.get().block(block)).map(StoredBlock::epoch).ifPresent(epochs::add);
      }
    }
    return epochs;
  }

  boolean compact() throws IOException {
    return volume.upkeep().tidy();
  }

  StoredBlock locate(long block) throws IOException {
    Window<StoredBlock> window = new Window<>(block, block + 1);
    new TreeReader(pages()).settle(Link.inherited(trusted.root.head().orElseThrow()), window);
    return window.get(block);
  }

  List<PageRef> pathTo(long block) throws IOException {
    return new TreeReader(pages()).nextStretch(replay().tree(), block).orElseThrow().path();
  }

  Replay replay() throws IOException {
    return Replay.from(trusted.root.head().orElseThrow(), pages());
  }

  private MapPages pages() {
    return new MapPages(backend, this, version -> Samples.KEY, 1 << 20);
  }

  /** Changes one bit on the backend, or changes it back. */
  void flip(StoredBlock block) {
    backend.blobs.get(block.blob())[(int) block.offsetBytes() + 20] ^= 1;
  }

  void flip(PageRef page) {
    backend.blobs.get(page.extent().blob())[(int) page.extent().offsetBytes() + 20] ^= 1;
  }

  @Override
  public Optional<byte[]> get(PageHash hash, int lengthBytes) {
    return Optional.ofNullable(indexed.get(hash)).filter(page -> page.length == lengthBytes);
  }

  @Override
  public void put(PageHash hash, byte[] sealedPage) {
    indexed.put(hash, sealedPage.clone());
  }

  @Override
  public void close() {
    if (volume != null) {
      volume.close();
    }
  }
}
