package io.sealgate.engine.volume;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blockmap.StoredBlock;
import io.sealgate.engine.plaintext.BlockVersion;
import io.sealgate.engine.seal.BlockSealer;
import io.sealgate.engine.seal.Nonce;
import org.jspecify.annotations.Nullable;

/** A block in its stored form, that has no place in a blob yet. Thread-safe. */
final class SealedBlock {
  private final SealerPool sealers;
  private final Nonce nonce;
  private final byte[] bytes;
  private final byte @Nullable [] leaf;

  SealedBlock(SealerPool sealers, Nonce nonce, byte[] plain, int at) {
    this.sealers = sealers;
    this.nonce = nonce;
    this.bytes = new byte[sealers.epoch().blockSize().bytes() + BlockSealer.SPARE_BYTES];
    this.leaf = sealers.seal(nonce, plain, at, bytes);
  }

  long address() {
    return nonce.blockIndex();
  }

  int lengthBytes() {
    return bytes.length - BlockSealer.SPARE_BYTES;
  }

  BlockVersion version() {
    return new BlockVersion(sealers.epoch(), nonce);
  }

  void copyTo(byte[] into, int at) {
    System.arraycopy(bytes, 0, into, at, lengthBytes());
  }

  /** Synchronized because opening borrows the spare bytes. */
  synchronized void open(byte[] into, int at) {
    if (!sealers.open(nonce, leaf, bytes, 0, into, at)) {
      throw new IllegalStateException("a block has changed in the gateway's own memory");
    }
  }

  StoredBlock storedAt(BlobId blob, long offsetBytes) {
    return new StoredBlock(sealers.epoch(), nonce.counter(), blob, offsetBytes, leaf);
  }
}
