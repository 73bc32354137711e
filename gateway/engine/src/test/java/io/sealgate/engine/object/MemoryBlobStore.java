package io.sealgate.engine.object;

import io.sealgate.engine.MemoryBlobs;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.blob.BlobWriter;
import java.io.ByteArrayOutputStream;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A backend that keeps only finished blobs, counts what it is asked, and fails when told to. */
final class MemoryBlobStore implements BlobStore {
  final NavigableMap<BlobId, byte[]> blobs =
      new ConcurrentSkipListMap<>(Comparator.comparingLong(BlobId::sequence));
  final AtomicInteger openReaders = new AtomicInteger();
  boolean remote;
  int reads;
  long bytesRead;
  long bytesWritten;
  int openWriters;
  int stepsUntilFailure = Integer.MAX_VALUE;
  Runnable onFinish = () -> {};

  private final int targetBlobBytes;
  private String marker;

  MemoryBlobStore(int targetBlobBytes) {
    this.targetBlobBytes = targetBlobBytes;
  }

  private synchronized void step() throws UnavailableException {
    if (stepsUntilFailure-- <= 0) {
      throw new UnavailableException("the disk is full");
    }
  }

  private synchronized void countWriter(int change) {
    openWriters += change;
  }

  @Override
  public boolean isRemote() {
    return remote;
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    step();
    countWriter(1);
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    return new BlobWriter() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws UnavailableException {
        step();
        content.write(bytes, offset, length);
        bytesWritten += length;
      }

      @Override
      public boolean isFull() {
        return content.size() >= targetBlobBytes;
      }

      @Override
      public boolean mayOverlapNext() {
        return remote;
      }

      @Override
      public void finish() throws UnavailableException {
        step();
        onFinish.run();
        if (content.size() > targetBlobBytes + 256 * 1024
            || blobs.put(id, content.toByteArray()) != null) {
          throw new AssertionError("blob " + id + " is too large, or its name was used before");
        }
      }

      @Override
      public void close() {
        countWriter(-1);
      }
    };
  }

  @Override
  public synchronized BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    step();
    reads++;
    bytesRead += lengthBytes;
    BlobReader reader = MemoryBlobs.open(id, blobs.get(id), offsetBytes, lengthBytes);
    openReaders.incrementAndGet();
    return new BlobReader() {
      @Override
      public void readFully(byte[] into, int offset, int length)
          throws BlobMissingException, UnavailableException {
        reader.readFully(into, offset, length);
      }

      @Override
      public void close() {
        openReaders.decrementAndGet();
      }
    };
  }

  @Override
  public void delete(BlobId id) {
    blobs.remove(id);
  }

  @Override
  public Optional<String> readMarker() {
    return Optional.ofNullable(marker);
  }

  @Override
  public void writeMarker(String deploymentId) {
    marker = deploymentId;
  }

  @Override
  public void close() {}
}
