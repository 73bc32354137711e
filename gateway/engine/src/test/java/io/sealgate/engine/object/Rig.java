package io.sealgate.engine.object;

import static io.sealgate.engine.Samples.KEY;

import io.sealgate.engine.blob.BlobLedger;
import io.sealgate.engine.index.PageIndex;
import io.sealgate.engine.index.PageMeter;
import io.sealgate.engine.plaintext.KeptBlocks;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.engine.tree.PageHash;
import io.sealgate.engine.tree.Root;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;

/** The real engine over a backend and an index that a test can look into and damage. */
final class Rig implements PageIndex, AutoCloseable {
  final MemoryBlobStore backend;
  final Map<PageHash, byte[]> indexed = new ConcurrentHashMap<>();
  final BlobLedger ledger = new BlobLedger(1, 2);
  final SealingPolicy policy;
  final ObjectWriter writer;
  KeptBlocks.Use kept = KeptBlocks.Use.NONE;
  PageMeter meter = PageMeter.NONE;
  private ObjectReader reader;

  Rig(Scheme scheme, BlockSize blockSize, int targetBlobBytes) {
    backend = new MemoryBlobStore(targetBlobBytes);
    policy = new SealingPolicy(KEY, scheme, blockSize, new Random(1));
    writer = new ObjectWriter(backend, this, ledger);
    restart();
  }

  /** Forgets the pages held in memory. */
  void restart() {
    reader = new ObjectReader(backend, this, version -> KEY, 1 << 20);
  }

  Sealed seal(byte[] content) throws IOException {
    try (PartWriter part = writer.newPart(policy, meter, kept)) {
      part.write(content, 0, content.length);
      return part.finish();
    }
  }

  Root store(byte[]... parts) throws IOException {
    List<Root> roots = new ArrayList<>();
    for (byte[] part : parts) {
      roots.add(seal(part).root());
    }
    return Root.decode(writer.join(policy, roots, meter).root().encode());
  }

  void read(Root root, long offset, long length, ByteArrayOutputStream sink) throws IOException {
    reader.read(root, offset, length, sink, meter, kept);
  }

  byte[] read(Root root, long offset, long length) throws IOException {
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    read(root, offset, length, sink);
    return sink.toByteArray();
  }

  byte[] read(Root root) throws IOException {
    return read(root, 0, root.lengthBytes());
  }

  static byte[] concat(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      all.writeBytes(part);
    }
    return all.toByteArray();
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
    writer.close();
  }
}
