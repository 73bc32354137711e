package io.sealgate.gateway.s3.payload;

import static io.sealgate.gateway.s3.payload.DocumentBudget.LARGEST_DOCUMENT_BYTES;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.sealgate.buffers.WipingAllocator;
import io.sealgate.gateway.http.Exchange;
import io.sealgate.gateway.s3.auth.Authenticated;
import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.checksum.Hasher;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import io.sealgate.gateway.s3.wire.S3Request;
import io.sealgate.gateway.s3.wire.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;

/**
 * A request's body, which is read from the client once. Each way of reading it returns only after
 * every check has passed, and refuses what it can before it asks the client for the first byte.
 */
public final class Payload implements AutoCloseable {
  /** The limit of one object or part. */
  public static final long LARGEST_CONTENT_BYTES = 5L << 30;

  private static final int LARGEST_KEPT_BYTES = 64 << 10;
  private static final int PIECE_BYTES = 64 << 10;

  /**
   * A document of nothing but empty elements takes this much to parse, until there are too many.
   */
  private static final int PARSED_BYTES_PER_BYTE = 32;

  private static final int MOST_PARSED_BYTES = 24 << 20;

  /** Runs when the body has arrived and passed its checks, and may still refuse the request. */
  public interface Arrival {
    void arrived() throws IOException;
  }

  /**
   * What an operation may do with a document.
   *
   * @param extraBytes the memory that acting on it takes, beside what parsing it does
   */
  public record Documents(boolean mayBeLarge, long extraBytes) {}

  private final Exchange exchange;
  private final @Nullable InputStream file;
  private final Arrival arrival;
  private final S3Request request;
  private final Authenticated signed;
  private final PayloadForm form;
  private final DocumentBudget.Document document;
  private final Documents documents;

  /** The decoded length, or -1 if the request does not give it. */
  private final long lengthBytes;

  private ByteBuf kept = Unpooled.EMPTY_BUFFER;
  private @Nullable Digests keptDigests;
  private boolean touched;
  private boolean collected;

  /**
   * Reads nothing yet.
   *
   * @param file a form's, which takes the place of the body
   */
  public Payload(
      Exchange exchange,
      @Nullable InputStream file,
      S3Request request,
      Authenticated signed,
      DocumentBudget budget,
      Documents documents,
      Arrival arrival)
      throws S3Exception {
    this.arrival = arrival;
    this.documents = documents;
    document = budget.new Document();
    this.exchange = exchange;
    this.file = file;
    this.request = request;
    this.signed = signed;
    form = PayloadForm.of(signed.payloadHash());
    lengthBytes =
        file != null
            ? -1
            : form.isChunked() ? decodedLength(request) : exchange.contentLengthBytes();
  }

  /**
   * Streams an object's or a part's content.
   *
   * @param required the algorithm that the checksum must have, whether or not the client sends one
   */
  public Digests transferTo(DigestingSink.Target target, @Nullable ChecksumAlgorithm required)
      throws IOException {
    // A PUT that forgot its body would otherwise empty the object.
    if (exchange.contentLengthBytes() == 0
        && !request.headers().contains(HttpHeaderNames.CONTENT_LENGTH)) {
      throw S3Error.MISSING_CONTENT_LENGTH.because("An upload needs a Content-Length.");
    }
    ClaimedDigests claimed = ClaimedDigests.of(request, form);
    ChecksumAlgorithm algorithm = claimed.algorithm() == null ? required : claimed.algorithm();
    if (required != null && algorithm != required) {
      throw S3Error.INVALID_REQUEST.because("The upload was started with " + required + ".");
    }
    if (!isRepeatable()) {
      try (DigestingSink sink = new DigestingSink(target, algorithm)) {
        Digests digests = transfer(sink, claimed, LARGEST_CONTENT_BYTES);
        arrival.arrived();
        return digests;
      }
    }
    if (keptDigests == null) {
      // This may wait for memory, and so comes before any is taken.
      exchange.body();
      kept.release();
      kept = WipingAllocator.DEFAULT.heapBuffer((int) lengthBytes);
      try (DigestingSink sink = new DigestingSink(kept::writeBytes, algorithm)) {
        keptDigests = transfer(sink, claimed, LARGEST_CONTENT_BYTES);
      }
    }
    target.write(kept.array(), kept.arrayOffset(), kept.readableBytes());
    arrival.arrived();
    return keptDigests;
  }

  /**
   * Whether the content is small enough to keep, so that {@link #transferTo} may be called again.
   */
  public boolean isRepeatable() {
    return lengthBytes >= 0 && lengthBytes <= LARGEST_KEPT_BYTES;
  }

  /** Whether none of it has been asked for. */
  public boolean isUntouched() {
    return !touched;
  }

  /** The content's length as announced, or -1. */
  public long lengthBytes() {
    return lengthBytes;
  }

  /** Reads a small body, such as XML. It may be called again. */
  public byte[] document() throws IOException {
    return collect(ClaimedDigests.of(request, form));
  }

  /** Reads a small body that must come with a Content-MD5 or a checksum. */
  public byte[] checkedDocument() throws IOException {
    ClaimedDigests claimed = ClaimedDigests.of(request, form);
    if (claimed.isEmpty()) {
      throw S3Error.INVALID_REQUEST.because("This request needs a Content-MD5 or a checksum.");
    }
    return collect(claimed);
  }

  /** Reads a completion, whose checksum headers are about the object. */
  public byte[] completionDocument() throws IOException {
    return collect(ClaimedDigests.md5Only(request));
  }

  /** For an operation that takes no body: a client may still send one, or wait to be asked. */
  public void skip() throws IOException {
    if (exchange.contentLengthBytes() != 0 || request.headers().contains(HttpHeaderNames.EXPECT)) {
      collect(ClaimedDigests.of(request, form));
    } else {
      arrival.arrived();
    }
  }

  @Override
  public void close() {
    document.close();
    kept.release();
    kept = Unpooled.EMPTY_BUFFER;
  }

  private byte[] collect(ClaimedDigests claimed) throws IOException {
    if (!collected) {
      try (DigestingSink sink = new DigestingSink(document::write, claimed.algorithm())) {
        transfer(
            sink,
            claimed,
            documents.mayBeLarge() ? LARGEST_DOCUMENT_BYTES : DocumentBudget.UNCOUNTED_BYTES);
      }
      collected = true;
    }
    exchange.reserve(
        documents.extraBytes()
            + Math.min(MOST_PARSED_BYTES, PARSED_BYTES_PER_BYTE * document.sizeBytes()));
    arrival.arrived();
    return document.bytes();
  }

  private Digests transfer(DigestingSink sink, ClaimedDigests claimed, long limitBytes)
      throws IOException {
    checkLength(lengthBytes, limitBytes);
    touched = true;
    AwsChunkedStream chunks =
        form.isChunked()
            ? new AwsChunkedStream(exchange.body(), form, signed.chunkSignatures())
            : null;
    InputStream content = chunks != null ? chunks : file != null ? file : exchange.body();
    Hasher sha256 = form == PayloadForm.HASHED ? Hasher.sha256() : null;
    // One byte more than is announced shows a body that is too long.
    int pieceBytes = lengthBytes < 0 ? PIECE_BYTES : (int) Math.min(lengthBytes + 1, PIECE_BYTES);
    ByteBuf piece = WipingAllocator.DEFAULT.heapBuffer(pieceBytes);
    try {
      pump(content, piece, sha256, sink, limitBytes);
    } finally {
      piece.release();
    }
    if (sha256 != null && !sha256.finishHex().equalsIgnoreCase(signed.payloadHash())) {
      throw S3Error.CONTENT_SHA256_MISMATCH.because(
          "x-amz-content-sha256 does not match the body.");
    }
    Digests digests = sink.finish();
    claimed.verify(digests, chunks == null ? Map.of() : chunks.trailer());
    return digests;
  }

  private void pump(
      InputStream content,
      ByteBuf piece,
      @Nullable Hasher sha256,
      DigestingSink sink,
      long limitBytes)
      throws IOException {
    byte[] buffer = piece.array();
    int at = piece.arrayOffset();
    long totalBytes = 0;
    for (int count = piece.capacity(); count == piece.capacity(); ) {
      count = content.readNBytes(buffer, at, piece.capacity());
      totalBytes += count;
      checkLength(totalBytes, limitBytes);
      if (lengthBytes >= 0 && totalBytes > lengthBytes) {
        throw S3Error.INCOMPLETE_BODY.because("The body is longer than its stated length.");
      }
      if (sha256 != null) {
        sha256.update(buffer, at, count);
      }
      sink.write(buffer, at, count);
    }
    if (totalBytes < lengthBytes) {
      throw S3Error.INCOMPLETE_BODY.because("The body is shorter than its stated length.");
    }
  }

  private static void checkLength(long bytes, long limitBytes) throws S3Exception {
    if (bytes > limitBytes) {
      throw limitBytes == LARGEST_CONTENT_BYTES
          ? S3Error.ENTITY_TOO_LARGE.because("One request can upload at most 5 GiB; use parts.")
          : S3Error.MAX_MESSAGE_LENGTH_EXCEEDED.because(
              "This body can be at most " + (limitBytes >> 10) + " KiB.");
    }
  }

  private static long decodedLength(S3Request request) throws S3Exception {
    String header = request.header("x-amz-decoded-content-length");
    if (header == null) {
      return -1;
    }
    long length = Texts.count(header);
    if (length < 0) {
      throw S3Error.INVALID_ARGUMENT.because("x-amz-decoded-content-length must be a number.");
    }
    return length;
  }
}
