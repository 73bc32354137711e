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

/** A backend that keeps only finished blobs, counts what it is asked, and fails when told to. */
final class MemoryBlobStore implements BlobStore {
  final NavigableMap<BlobId, byte[]> blobs =
      new ConcurrentSkipListMap<>(Comparator.comparingLong(BlobId::sequence));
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

  private void step() throws UnavailableException {
    if (stepsUntilFailure-- <= 0) {
      throw new UnavailableException("the disk is full");
    }
  }

  @Override
  public BlobWriter create(BlobId id) throws UnavailableException {
    step();
    openWriters++;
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
        openWriters--;
      }
    };
  }

  @Override
  public BlobReader open(BlobId id, long offsetBytes, long lengthBytes)
      throws BlobMissingException, UnavailableException {
    step();
    reads++;
    bytesRead += lengthBytes;
    return MemoryBlobs.open(id, blobs.get(id), offsetBytes, lengthBytes);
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
