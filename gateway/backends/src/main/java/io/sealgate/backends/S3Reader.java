package io.sealgate.backends;

import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobMissingException;
import io.sealgate.engine.blob.BlobReader;
import java.io.EOFException;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * Reads a range of a blob from S3. Servers drop a connection that a slow client leaves idle, so a
 * broken reply is asked for again from where it ended.
 */
final class S3Reader implements BlobReader {
  private static final int MAX_RESUMES = 3;
  private static final int RANGE_NOT_SATISFIABLE = 416;
  private static final Pattern CONTENT_RANGE =
      Pattern.compile("bytes (?<first>\\d{1,18})-\\d{1,18}/(?:(?<size>\\d{1,18})|\\*)");

  private final S3Store store;
  private final BlobId id;
  private final Range range;
  private ResponseInputStream<GetObjectResponse> reply;
  private long positionBytes;

  /** Where in the blob the reply ends; negative if it does not say. */
  private long replyEndBytes;

  S3Reader(S3Store store, BlobId id, Range range)
      throws BlobMissingException, UnavailableException {
    this.store = store;
    this.id = id;
    this.range = range;
    this.positionBytes = range.offsetBytes();
    this.reply = requestRest();
  }

  @Override
  public void readFully(byte[] into, int offset, int length)
      throws BlobMissingException, UnavailableException {
    range.requireInside(positionBytes, length);
    int resumes = 0;
    for (int done = 0; done < length; ) {
      try {
        int count = reply.read(into, offset + done, length - done);
        if (count < 0) {
          throw new EOFException("its reply ended early");
        }
        done += count;
        positionBytes += count;
      } catch (IOException e) {
        reply.abort();
        if (++resumes > MAX_RESUMES) {
          throw Failures.unavailable(store, "read", e);
        }
        reply = requestRest();
      } catch (RuntimeException e) {
        throw Failures.unavailable(store, "read", e);
      }
    }
  }

  @Override
  public void close() {
    // Never reply.close(), which would drain whatever the server cares to send. Reading the end of
    // a reply gives its connection back for reuse, and the abort then does nothing.
    if (positionBytes == replyEndBytes) {
      try {
        reply.read();
      } catch (IOException | RuntimeException e) {
        // Costs only the connection.
      }
    }
    reply.abort();
  }

  private ResponseInputStream<GetObjectResponse> requestRest()
      throws BlobMissingException, UnavailableException {
    ResponseInputStream<GetObjectResponse> rest;
    try {
      rest = store.get(id, positionBytes, range.endBytes());
    } catch (NoSuchKeyException e) {
      throw BlobMissingException.absent(id);
    } catch (RuntimeException e) {
      if (e instanceof S3Exception refusal && refusal.statusCode() == RANGE_NOT_SATISFIABLE) {
        throw BlobMissingException.truncated(id);
      }
      throw Failures.unavailable(store, "read", e);
    }
    try {
      checkRange(rest.response());
      Long lengthBytes = rest.response().contentLength();
      replyEndBytes = lengthBytes == null ? -1 : positionBytes + lengthBytes;
      return rest;
    } catch (BlobMissingException | UnavailableException e) {
      rest.abort();
      throw e;
    }
  }

  /** Bytes from another place would fail verification, and pass a faulty server off as damage. */
  private void checkRange(GetObjectResponse response)
      throws BlobMissingException, UnavailableException {
    long firstByte = 0;
    Long blobBytes = response.contentLength();
    if (response.contentRange() != null) {
      Matcher given = CONTENT_RANGE.matcher(response.contentRange());
      if (!given.matches()) {
        throw Failures.unavailable(store, "read", "its Content-Range is malformed");
      }
      firstByte = Long.parseLong(given.group("first"));
      blobBytes = given.group("size") == null ? null : Long.valueOf(given.group("size"));
    }
    if (blobBytes != null && blobBytes < range.endBytes()) {
      throw BlobMissingException.truncated(id);
    }
    if (firstByte != positionBytes) {
      throw Failures.unavailable(store, "read", "it did not send the range that was asked for");
    }
  }
}
