package io.sealgate.benchmarks.writers;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.blob.BlobWriter;
import java.io.IOException;
import java.io.OutputStream;

/** Files as bare blobs, with no sealing and no catalog. A number is used only once. */
final class RawShelf implements Shelf {
  private static final int PIECE_BYTES = 64 << 10;

  private final BlobStore backend;
  private final byte[] piece = new byte[PIECE_BYTES];

  RawShelf(BlobStore backend) {
    this.backend = backend;
  }

  @Override
  public void put(int number, byte[] content) throws IOException {
    int at = 0;
    for (int blob = 0; at < content.length; blob++) {
      int end = (int) Math.min(content.length, at + backend.targetBlobBytes());
      try (BlobWriter writer = backend.create(idOf(number, blob))) {
        for (; at < end; at += PIECE_BYTES) {
          writer.write(content, at, Math.min(PIECE_BYTES, end - at));
        }
        writer.finish();
      }
    }
  }

  @Override
  public void get(int number, int lengthBytes, OutputStream sink) throws IOException {
    int at = 0;
    for (int blob = 0; at < lengthBytes; blob++) {
      int end = (int) Math.min(lengthBytes, at + backend.targetBlobBytes());
      try (BlobReader reader = backend.open(idOf(number, blob), 0, end - at)) {
        for (; at < end; at += PIECE_BYTES) {
          int length = Math.min(PIECE_BYTES, end - at);
          reader.readFully(piece, 0, length);
          sink.write(piece, 0, length);
        }
      }
    }
  }

  @Override
  public void delete(int number, int lengthBytes) throws IOException {
    for (int blob = 0; blob * backend.targetBlobBytes() < lengthBytes; blob++) {
      backend.delete(idOf(number, blob));
    }
  }

  private static BlobId idOf(int number, int blob) {
    return new BlobId(0, blob, number);
  }

  @Override
  public void close() {
    backend.close();
  }
}
