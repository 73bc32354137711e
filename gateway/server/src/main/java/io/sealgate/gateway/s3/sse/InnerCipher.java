package io.sealgate.gateway.s3.sse;

import com.google.protobuf.ByteString;
import io.sealgate.gateway.s3.payload.DigestingSink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * AES-256-CTR over a run of an object's parts, each under a nonce of its own. It gives secrecy
 * alone: the sealing around it is what detects change. For one thread.
 */
final class InnerCipher extends OutputStream {
  static final int NONCE_BYTES = 8;

  private static final int BLOCK_BYTES = 16;
  private static final int PIECE_BYTES = 8 << 10;

  private final SecretKeySpec key;
  private final ByteString nonces;
  private final List<Long> partBytes;
  private final DigestingSink.Target target;
  private final byte[] piece = new byte[PIECE_BYTES];
  private @Nullable Cipher cipher;
  private int part;
  private long offsetInPart;

  /** With no lengths, there is one part. */
  InnerCipher(
      byte[] key,
      ByteString nonces,
      List<Long> partBytes,
      long offsetBytes,
      DigestingSink.Target target) {
    this.key = new SecretKeySpec(key, "AES");
    this.nonces = nonces;
    this.partBytes = partBytes.isEmpty() ? List.of(Long.MAX_VALUE) : partBytes;
    this.offsetInPart = offsetBytes;
    this.target = target;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      for (int done = 0; done < length; ) {
        Cipher current = cipherAtOffset();
        int count =
            (int)
                Math.min(Math.min(length - done, PIECE_BYTES), partBytes.get(part) - offsetInPart);
        if (current.update(bytes, offset + done, count, piece) != count) {
          throw new IllegalStateException("the cipher held bytes back");
        }
        target.write(piece, 0, count);
        done += count;
        offsetInPart += count;
      }
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    } finally {
      Arrays.fill(piece, (byte) 0);
    }
  }

  private Cipher cipherAtOffset() throws GeneralSecurityException {
    while (offsetInPart >= partBytes.get(part)) {
      offsetInPart -= partBytes.get(part++);
      cipher = null;
    }
    if (cipher == null) {
      ByteBuffer counter = ByteBuffer.allocate(BLOCK_BYTES);
      nonces.substring(part * NONCE_BYTES, (part + 1) * NONCE_BYTES).copyTo(counter);
      counter.putLong(offsetInPart / BLOCK_BYTES);
      cipher = Cipher.getInstance("AES/CTR/NoPadding");
      cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(counter.array()));
      cipher.update(new byte[(int) (offsetInPart % BLOCK_BYTES)]);
    }
    return cipher;
  }
}
