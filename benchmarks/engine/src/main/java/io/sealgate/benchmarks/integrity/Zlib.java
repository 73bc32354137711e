package io.sealgate.benchmarks.integrity;

import io.sealgate.engine.seal.BlockSize;
import java.util.zip.Deflater;

/** The paper's compressor, at its default level, for blocks of 4 KiB. */
final class Zlib {
  private static final int BLOCK_BYTES = BlockSize.KIB_4.bytes();

  /** Section 5.3: what leaves room for a SHA-1 hash, in whole AES blocks. */
  private static final int LARGEST_PACKED_BYTES = 4064;

  private final Deflater deflater = new Deflater();
  private final byte[] packed = new byte[2 * BLOCK_BYTES];

  int compressedBytes(byte[] block) {
    deflater.reset();
    deflater.setInput(block);
    deflater.finish();
    return deflater.deflate(packed);
  }

  boolean shrinksEnough(byte[] block) {
    return compressedBytes(block) <= LARGEST_PACKED_BYTES;
  }
}
