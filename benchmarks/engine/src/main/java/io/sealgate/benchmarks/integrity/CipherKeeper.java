package io.sealgate.benchmarks.integrity;

import static com.google.common.base.Verify.verify;

import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobReader;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.cipher.Eme2;
import io.sealgate.engine.cipher.Gcm;
import io.sealgate.engine.cipher.Xts;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.lab.rig.MemoryStore;
import io.sealgate.lab.rig.SeededContent;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A baseline: the engine's ciphers block by block, under one key for all files and with no tree.
 * GCM's tags lie beside their blocks, where they would not catch a rollback.
 */
final class CipherKeeper implements Keeper {
  static final List<Kind> KINDS =
      List.of(
          new Kind("No cipher", CipherKeeper::none),
          new Kind("AES-GCM alone", CipherKeeper::gcm),
          new Kind("XTS alone", CipherKeeper::xts),
          new Kind("EME2 alone", CipherKeeper::eme2));

  private interface Step {
    void apply(byte[] tweak, byte[] in, int inOffset, int length, byte[] out, int outOffset);
  }

  private static final int AES_BLOCK_BYTES = 16;

  private final MemoryStore store = new MemoryStore();
  private final List<Integer> lengths = new ArrayList<>();
  private final int blockBytes;
  private final int tagBytes;
  private final Step encrypt;
  private final Step decrypt;
  private final byte[] plain = new byte[BlockSize.MAX_BYTES];
  private final byte[] sealed = new byte[2 * BlockSize.MAX_BYTES];

  private CipherKeeper(BlockSize size, int tagBytes, Step encrypt, Step decrypt) {
    this.blockBytes = size.bytes();
    this.tagBytes = tagBytes;
    this.encrypt = encrypt;
    this.decrypt = decrypt;
  }

  private static Keeper none(BlockSize size) {
    Step copy =
        (tweak, in, inOffset, length, out, outOffset) ->
            System.arraycopy(in, inOffset, out, outOffset, length);
    return new CipherKeeper(size, 0, copy, copy);
  }

  private static Keeper gcm(BlockSize size) {
    Gcm gcm = new Gcm(SeededContent.random(1).bytes(32));
    Step open =
        (nonce, in, inOffset, length, out, outOffset) ->
            verify(gcm.open(nonce, in, inOffset, length, out, outOffset), "GCM refused a block");
    return new CipherKeeper(size, Gcm.TAG_BYTES, gcm::seal, open);
  }

  private static Keeper xts(BlockSize size) {
    Xts xts = new Xts(SeededContent.random(1).bytes(64));
    return new CipherKeeper(size, 0, xts::encrypt, xts::decrypt);
  }

  private static Keeper eme2(BlockSize size) {
    Eme2 eme2 = new Eme2(SeededContent.random(1).bytes(64));
    return new CipherKeeper(size, 0, eme2::encrypt, eme2::decrypt);
  }

  @Override
  public void write(byte[] file) throws IOException {
    int number = lengths.size();
    lengths.add(file.length);
    try (BlobWriter blob = store.create(new BlobId(0, 0, number))) {
      for (int piece = 0; piece < file.length; piece += plain.length) {
        int end = Math.min(file.length, piece + plain.length);
        int sealedBytes = 0;
        for (int at = piece; at < end; at += blockBytes) {
          int length = paddedBlockBytes(end - at);
          if (at + length <= end) {
            encrypt.apply(tweak(number, at), file, at, length, sealed, sealedBytes);
          } else {
            byte[] padded = Arrays.copyOfRange(file, at, at + length);
            encrypt.apply(tweak(number, at), padded, 0, length, sealed, sealedBytes);
          }
          sealedBytes += length + tagBytes;
        }
        blob.write(sealed, 0, sealedBytes);
      }
      blob.finish();
    }
  }

  @Override
  public void readAll(OutputStream sink) throws IOException {
    for (int number = 0; number < lengths.size(); number++) {
      read(number, lengths.get(number), sink);
    }
  }

  private void read(int number, int fileBytes, OutputStream sink) throws IOException {
    try (BlobReader blob = store.open(new BlobId(0, 0, number), 0, storedBytes(fileBytes))) {
      for (int piece = 0; piece < fileBytes; piece += plain.length) {
        int pieceBytes = Math.min(fileBytes - piece, plain.length);
        blob.readFully(sealed, 0, storedBytes(pieceBytes));
        for (int at = 0; at < pieceBytes; at += blockBytes) {
          int length = paddedBlockBytes(pieceBytes - at) + tagBytes;
          decrypt.apply(tweak(number, piece + at), sealed, storedBytes(at), length, plain, at);
        }
        sink.write(plain, 0, pieceBytes);
      }
    }
  }

  @Override
  public void close() {
    store.close();
  }

  /** XTS and EME2 take whole AES blocks. */
  private int paddedBlockBytes(int leftBytes) {
    return Math.min(blockBytes, padded(leftBytes));
  }

  private int storedBytes(int plainBytes) {
    return padded(plainBytes) + Math.ceilDiv(plainBytes, blockBytes) * tagBytes;
  }

  private static int padded(int bytes) {
    return Math.ceilDiv(bytes, AES_BLOCK_BYTES) * AES_BLOCK_BYTES;
  }

  private static byte[] tweak(int file, int offsetBytes) {
    return ByteBuffer.allocate(Gcm.NONCE_BYTES).putInt(file).putLong(offsetBytes).array();
  }
}
