package io.sealgate.engine.volume;

import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.engine.MemoryBlobs;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.blob.BlobWriter;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;

/** A backend that shows only synced bytes, and notes each block that it was ever sent. */
final class AppendingStore implements BlobStore {
  static final String DEPLOYMENT = "test";

  /** 4 KiB of a block, and how many refusals there had been before it was sent. */
  record Sent(UUID front, int hash, int refusals) {}

  final Map<BlobId, byte[]> blobs = new ConcurrentHashMap<>();
  final AtomicInteger reads = new AtomicInteger();
  final AtomicLong bytesWritten = new AtomicLong();
  final List<Sent> sent = Collections.synchronizedList(new ArrayList<>());
  volatile BiPredicate<BlobId, Long> badSector = (id, offsetBytes) -> false;
  volatile boolean away;
  volatile boolean appends = true;
  volatile Runnable onRead = () -> {};

  private final Faults faults;

  AppendingStore(Faults faults) {
    this.faults = faults;
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    faults.step();
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    return new BlobWriter() {
      private boolean finished;

      @Override
      public void write(byte[] bytes, int offset, int length) throws UnavailableException {
        assertThat(finished).isFalse();
        for (int at = 0; length % VolumeRig.BLOCK == 0 && at < length; at += VolumeRig.BLOCK) {
          ByteBuffer piece = ByteBuffer.wrap(bytes, offset + at, VolumeRig.BLOCK);
          int hash = piece.hashCode();
          sent.add(new Sent(new UUID(piece.getLong(), piece.getLong()), hash, faults.refusals()));
        }
        faults.step();
        content.write(bytes, offset, length);
        bytesWritten.addAndGet(length);
      }

      @Override
      public boolean isFull() {
        return false;
      }

      @Override
      public void finish() throws UnavailableException {
        sync();
        finished = true;
      }

      @Override
      public boolean sync() throws UnavailableException {
        faults.step();
        // Damage that a test has done to the blob stays.
        byte[] longer = content.toByteArray();
        byte[] before = blobs.getOrDefault(id, new byte[0]);
        System.arraycopy(before, 0, longer, 0, before.length);
        blobs.put(id, longer);
        faults.step();
        finished = !appends;
        return appends;
      }

      @Override
      public void close() {
        finished = true;
      }
    };
  }

  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    onRead.run();
    if (badSector.test(id, offsetBytes)) {
      throw new UnavailableException("cannot read: Input/output error");
    }
    reads.incrementAndGet();
    return MemoryBlobs.open(id, away ? null : blobs.get(id), offsetBytes, lengthBytes);
  }

  @Override
  public void delete(BlobId id) {
    blobs.remove(id);
  }

  @Override
  public Optional<String> readMarker() {
    return away ? Optional.empty() : Optional.of(DEPLOYMENT);
  }

  @Override
  public void writeMarker(String deploymentId) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}

  Map<BlobId, byte[]> copy() {
    Map<BlobId, byte[]> copy = new HashMap<>();
    blobs.forEach((id, bytes) -> copy.put(id, bytes.clone()));
    return copy;
  }

  void replaceWith(Map<BlobId, byte[]> copy) {
    blobs.clear();
    blobs.putAll(copy);
  }

  long storedBytes() {
    return blobs.values().stream().mapToLong(bytes -> bytes.length).sum();
  }
}
