package io.sealgate.benchmarks.integrity;

import io.sealgate.engine.cipher.Eme2;
import io.sealgate.engine.cipher.Gcm;
import io.sealgate.engine.cipher.Xts;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Entropy;
import io.sealgate.lab.rig.SeededContent;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;

/** One thing that a scheme, ours or the paper's, does to a block of 4 KiB when it writes it. */
record Step(String name, String usedBy, Consumer<byte[]> action) {
  private static final int BLOCK_BYTES = BlockSize.KIB_4.bytes();

  /** Each leaves its result in one array, so that the compiler cannot drop the work. */
  static List<Step> all() {
    byte[] out = new byte[2 * BLOCK_BYTES];
    byte[] tweak = new byte[Gcm.NONCE_BYTES];
    byte[] key = SeededContent.random(1).bytes(64);
    Xts xts = new Xts(key);
    Eme2 eme2 = new Eme2(key);
    Gcm gcm = new Gcm(Arrays.copyOf(key, 32));
    ByteBuffer nonce = ByteBuffer.allocate(Gcm.NONCE_BYTES);
    Supplier<byte[]> nextNonce = () -> nonce.putLong(0, nonce.getLong(0) + 1).array();
    LZ4Compressor lz4 = LZ4Factory.safeInstance().fastCompressor();
    Zlib zlib = new Zlib();
    return List.of(
        new Step(
            "AES-GCM",
            "`merkle`, `compress`",
            block -> gcm.seal(nextNonce.get(), block, 0, BLOCK_BYTES, out, 0)),
        new Step("XTS", "`merkle-xts`", block -> xts.encrypt(tweak, block, 0, BLOCK_BYTES, out, 0)),
        new Step("SHA-256", "`merkle-xts`", digest("SHA-256", out)),
        new Step("EME2", "`entropy`", block -> eme2.encrypt(tweak, block, 0, BLOCK_BYTES, out, 0)),
        new Step(
            "Entropy test",
            "`entropy`",
            block -> out[0] = (byte) (Entropy.looksRandom(block, 0, BlockSize.KIB_4) ? 1 : 0)),
        new Step(
            "LZ4 of the first KiB", "`compress`", block -> lz4.compress(block, 0, 1024, out, 0)),
        new Step("LZ4 of the block", "`compress`, if it must", block -> lz4.compress(block, out)),
        new Step("AES-CBC", "The paper", cbc(key, out)),
        new Step("SHA-1", "The paper", digest("SHA-1", out)),
        new Step("zlib", "The paper", zlib::compressedBytes));
  }

  private static Consumer<byte[]> digest(String algorithm, byte[] out) {
    try {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      return block -> out[0] = digest.digest(block)[0];
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has " + algorithm, e);
    }
  }

  /** The chain runs on from block to block, which costs what a new start would. */
  private static Consumer<byte[]> cbc(byte[] key, byte[] out) {
    try {
      Cipher cipher = Cipher.getInstance("AES/CBC/NoPadding");
      cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, 0, 32, "AES"));
      return block -> out[0] = cipher.update(block)[0];
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has AES-CBC", e);
    }
  }
}
