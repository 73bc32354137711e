package io.sealgate.gateway.s3.payload;

import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.Semaphore;

/** The memory that all large XML bodies share, since each is held whole while it is acted on. */
public final class DocumentBudget {
  /** Enough to delete 1,000 long keys, or to name 10,000 parts with their checksums. */
  static final int LARGEST_DOCUMENT_BYTES = 4 << 20;

  /** Small documents are not counted, so that large ones cannot shut them out. */
  static final int UNCOUNTED_BYTES = 64 << 10;

  private final Semaphore freeBytes;

  /** A document's buffer takes up to twice its length. There is always room for one. */
  public DocumentBudget(long budgetBytes) {
    freeBytes =
        new Semaphore(Math.clamp(budgetBytes / 2, LARGEST_DOCUMENT_BYTES, Integer.MAX_VALUE));
  }

  /** One request's document. Closing it gives its memory back. */
  final class Document implements AutoCloseable {
    private final ByteArrayOutputStream content = new ByteArrayOutputStream();
    private int countedBytes;

    void write(byte[] bytes, int offset, int length) throws S3Exception {
      if (content.size() + length > UNCOUNTED_BYTES) {
        if (!freeBytes.tryAcquire(length)) {
          throw S3Error.SLOW_DOWN.because("Too many large documents are being read at once.");
        }
        countedBytes += length;
      }
      content.write(bytes, offset, length);
    }

    int sizeBytes() {
      return content.size();
    }

    byte[] bytes() {
      return content.toByteArray();
    }

    @Override
    public void close() {
      freeBytes.release(countedBytes);
      countedBytes = 0;
    }
  }
}
