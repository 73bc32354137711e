package io.sealgate.gateway.s3.payload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import io.sealgate.gateway.s3.auth.SignatureChain;
import io.sealgate.gateway.s3.checksum.Hasher;
import io.sealgate.gateway.s3.wire.S3Error;
import io.sealgate.gateway.s3.wire.S3Exception;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Undoes aws-chunked framing. Chunks may be any size, so a chunk's bytes are handed on before its
 * signature is checked: nothing read is to be trusted until the stream has ended.
 */
final class AwsChunkedStream extends InputStream {
  private static final int LONGEST_LINE = 256;
  private static final int MOST_TRAILER_LINES = 8;
  private static final int LONGEST_SIZE_DIGITS = 15;
  private static final String CHUNK_SIGNATURE = ";chunk-signature=";
  private static final String TRAILER_SIGNATURE = "x-amz-trailer-signature";

  private final InputStream source;
  private final PayloadForm form;
  private final SignatureChain signatures;
  private final Hasher chunkHash = Hasher.sha256();
  private final Map<String, String> trailer = new LinkedHashMap<>();
  private final StringBuilder line = new StringBuilder();

  private long leftInChunkBytes;
  private String chunkSignature = "";
  private boolean ended;

  AwsChunkedStream(InputStream source, PayloadForm form, SignatureChain signatures) {
    this.source = source;
    this.form = form;
    this.signatures = signatures;
  }

  /** By lower-case name, without its signature. Filled once the stream has ended. */
  Map<String, String> trailer() {
    return trailer;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (leftInChunkBytes == 0 && !ended) {
      beginChunk();
    }
    if (ended) {
      return -1;
    }
    int count = source.read(bytes, offset, (int) Math.min(length, leftInChunkBytes));
    if (count < 0) {
      throw cutShort();
    }
    if (form.signsChunks()) {
      chunkHash.update(bytes, offset, count);
    }
    leftInChunkBytes -= count;
    if (leftInChunkBytes == 0) {
      if (!requiredLine().isEmpty()) {
        throw S3Error.INVALID_REQUEST.because("A chunk is longer than its size says.");
      }
      verifyChunk();
    }
    return count;
  }

  private void beginChunk() throws IOException {
    String header = requiredLine();
    int digits = 0;
    while (digits < header.length() && HexFormat.isHexDigit(header.charAt(digits))) {
      digits++;
    }
    boolean restFits =
        form.signsChunks() ? header.startsWith(CHUNK_SIGNATURE, digits) : digits == header.length();
    if (digits == 0 || digits > LONGEST_SIZE_DIGITS || !restFits) {
      throw S3Error.INVALID_REQUEST.because("A chunk's header is malformed.");
    }
    leftInChunkBytes = HexFormat.fromHexDigitsToLong(header, 0, digits);
    if (form.signsChunks()) {
      chunkSignature = header.substring(digits + CHUNK_SIGNATURE.length());
    }
    if (leftInChunkBytes == 0) {
      verifyChunk();
      readTrailer();
      ended = true;
    }
  }

  private void verifyChunk() throws S3Exception {
    if (form.signsChunks()) {
      signatures.verifyChunk(chunkHash.finishHex(), chunkSignature);
    }
  }

  /** Reads to the end of the body. Clients differ in the blank lines that they put here. */
  private void readTrailer() throws IOException {
    int lines = 0;
    for (String field = nextLine(); field != null; field = nextLine()) {
      if (++lines > MOST_TRAILER_LINES || !(field.isEmpty() || addToTrailer(field))) {
        throw S3Error.MALFORMED_TRAILER.because("What follows the last chunk is malformed.");
      }
    }
    if (form == PayloadForm.SIGNED_CHUNKS_WITH_TRAILER) {
      String signature = requireNonNullElse(trailer.remove(TRAILER_SIGNATURE), "");
      Hasher hash = Hasher.sha256();
      trailer.forEach((name, value) -> hash.add((name + ':' + value + '\n').getBytes(ISO_8859_1)));
      signatures.verifyTrailer(hash.finishHex(), signature);
    }
  }

  private boolean addToTrailer(String field) {
    int colon = field.indexOf(':');
    if (colon < 0 || !form.hasTrailer()) {
      return false;
    }
    String name = field.substring(0, colon).trim().toLowerCase(Locale.ROOT);
    return trailer.put(name, field.substring(colon + 1).trim()) == null;
  }

  private String requiredLine() throws IOException {
    String text = nextLine();
    if (text == null) {
      throw cutShort();
    }
    return text;
  }

  /** Returns null at the end of the body. */
  private @Nullable String nextLine() throws IOException {
    line.setLength(0);
    for (int b = source.read(); b != '\n'; b = source.read()) {
      if (b < 0) {
        if (line.isEmpty()) {
          return null;
        }
        throw cutShort();
      }
      if (line.length() == LONGEST_LINE) {
        throw S3Error.INVALID_REQUEST.because("A line of the chunked body is too long.");
      }
      line.append((char) b);
    }
    boolean carriageReturn = !line.isEmpty() && line.charAt(line.length() - 1) == '\r';
    return line.substring(0, line.length() - (carriageReturn ? 1 : 0));
  }

  private static S3Exception cutShort() {
    return S3Error.INCOMPLETE_BODY.because("The body ended before its last chunk.");
  }
}
