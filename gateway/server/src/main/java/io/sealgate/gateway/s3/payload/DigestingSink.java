package io.sealgate.gateway.s3.payload;

import io.sealgate.gateway.s3.checksum.ChecksumAlgorithm;
import io.sealgate.gateway.s3.checksum.Checksums;
import io.sealgate.gateway.s3.checksum.Hasher;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Passes content on, and computes its ETag and checksum on the way. */
public final class DigestingSink extends OutputStream {
  /** Where the content goes. It must copy what it keeps. */
  public interface Target {
    void write(byte[] bytes, int offset, int length) throws IOException;
  }

  private final Target target;
  private final OverlappedMd5 md5 = new OverlappedMd5();
  private final @Nullable ChecksumAlgorithm algorithm;
  private final @Nullable Hasher checksum;
  private long lengthBytes;

  public DigestingSink(Target target, @Nullable ChecksumAlgorithm algorithm) {
    this.target = target;
    this.algorithm = algorithm;
    this.checksum = algorithm == null ? null : algorithm.newHasher();
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    lengthBytes += length;
    md5.update(bytes, offset, length);
    if (checksum != null) {
      checksum.update(bytes, offset, length);
    }
    target.write(bytes, offset, length);
  }

  @Override
  public void close() {
    md5.close();
  }

  public Digests finish() {
    return new Digests(
        md5.finishHex(),
        algorithm == null || checksum == null
            ? Checksums.NONE
            : algorithm.checksum(checksum.finish()),
        lengthBytes);
  }
}
