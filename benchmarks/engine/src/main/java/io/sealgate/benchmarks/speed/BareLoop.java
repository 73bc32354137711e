package io.sealgate.benchmarks.speed;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobStore;
import io.sealgate.engine.blob.BlobWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.concurrent.ThreadLocalRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * AES-GCM into and out of blobs, and nothing else: no tree, no keys to derive, no wiping. The tags
 * stay in memory. Its key is no secret, so it is only for timing.
 */
final class BareLoop implements AutoCloseable {
  private static final int TAG_BYTES = 16;
  private static final int PIECE_BYTES = 64 << 10;

  private final BlobStore store;
  private final int blockBytes;
  private final long lengthBytes;
  private final SecretKeySpec key = new SecretKeySpec(new byte[32], "AES");
  private final Cipher cipher;
  private final long writer = ThreadLocalRandom.current().nextLong();
  private final byte[] tags;
  private final byte[] sealed = new byte[PIECE_BYTES + TAG_BYTES];

  BareLoop(BlobStore store, int blockBytes, long lengthBytes) throws IOException {
    this.store = store;
    this.blockBytes = blockBytes;
    this.lengthBytes = lengthBytes;
    tags = new byte[Math.toIntExact(lengthBytes / blockBytes * TAG_BYTES)];
    try {
      cipher = Cipher.getInstance("AES/GCM/NoPadding");
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  /** Writes the record again and again, and makes each one durable if {@code syncEach}. */
  void write(byte[] record, boolean syncEach) throws IOException {
    for (long position = 0; position < lengthBytes; ) {
      try (BlobWriter blob = store.create(blobAt(position))) {
        for (long end = blobEnd(position); position < end; position += PIECE_BYTES) {
          int from = (int) (position % record.length);
          for (int at = 0; at < PIECE_BYTES; at += blockBytes) {
            apply(Cipher.ENCRYPT_MODE, position + at, record, from + at, blockBytes, sealed, at);
            System.arraycopy(sealed, at + blockBytes, tags, tagAt(position + at), TAG_BYTES);
          }
          blob.write(sealed, 0, PIECE_BYTES);
          if (syncEach && from + PIECE_BYTES == record.length) {
            blob.sync();
          }
        }
        blob.finish();
      }
    }
  }

  /** Leaves the last record in the array. */
  void read(byte[] record) throws IOException {
    for (long position = 0; position < lengthBytes; ) {
      long end = blobEnd(position);
      try (BlobReader blob = store.open(blobAt(position), 0, end - position)) {
        for (; position < end; position += PIECE_BYTES) {
          blob.readFully(sealed, 0, PIECE_BYTES);
          int to = (int) (position % record.length);
          // From the back, since each tag is put over the start of the next block.
          for (int at = PIECE_BYTES - blockBytes; at >= 0; at -= blockBytes) {
            System.arraycopy(tags, tagAt(position + at), sealed, at + blockBytes, TAG_BYTES);
            apply(
                Cipher.DECRYPT_MODE,
                position + at,
                sealed,
                at,
                blockBytes + TAG_BYTES,
                record,
                to + at);
          }
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (long position = 0; position < lengthBytes; position = blobEnd(position)) {
      store.delete(blobAt(position));
    }
  }

  private void apply(int mode, long position, byte[] in, int from, int length, byte[] out, int to)
      throws IOException {
    byte[] nonce = ByteBuffer.allocate(12).putLong(position).array();
    try {
      cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
      cipher.doFinal(in, from, length, out, to);
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  private int tagAt(long position) {
    return (int) (position / blockBytes * TAG_BYTES);
  }

  private BlobId blobAt(long position) {
    return new BlobId(1, writer, position / BlobStore.USUAL_BLOB_BYTES);
  }

  private long blobEnd(long start) {
    return Math.min(lengthBytes, start + BlobStore.USUAL_BLOB_BYTES);
  }
}
