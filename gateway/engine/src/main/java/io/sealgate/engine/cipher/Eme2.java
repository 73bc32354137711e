package io.sealgate.engine.cipher;

import static io.sealgate.engine.cipher.Aes.BLOCK_BYTES;

/**
 * EME2-AES (IEEE 1619.2): a tweakable cipher as wide as its input, so that any change to the
 * ciphertext or the tweak scrambles all of the plaintext. Not thread-safe.
 *
 * <p>It is two masked ECB passes with a mixing step between them. Decryption is the same procedure
 * with AES reversed. Comments use the standard's names.
 */
public final class Eme2 {
  /** The mixing mask is drawn anew after 128 AES blocks. */
  private static final int GROUP_BYTES = 128 * BLOCK_BYTES;

  private final Word tweakMask;
  private final Word passMask;
  private final Aes encrypt;
  private final Aes decrypt;

  /** Takes K_AD, then K_ECB, then the AES key. */
  public Eme2(byte[] key) {
    tweakMask = Word.read(key, 0);
    passMask = Word.read(key, BLOCK_BYTES);
    int aesAt = 2 * BLOCK_BYTES;
    encrypt = Aes.encrypting(key, aesAt, key.length - aesAt);
    decrypt = Aes.decrypting(key, aesAt, key.length - aesAt);
  }

  /** Takes 16 bytes or more. Input and output must not overlap; the input is left as it was. */
  public void encrypt(
      byte[] tweak, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
    apply(encrypt, tweak, in, inOffset, length, out, outOffset);
  }

  public void decrypt(
      byte[] tweak, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
    apply(decrypt, tweak, in, inOffset, length, out, outOffset);
  }

  private void apply(
      Aes aes, byte[] tweak, byte[] in, int inOffset, int length, byte[] out, int outOffset) {
    if (length < BLOCK_BYTES) {
      throw new IllegalArgumentException("EME2 takes at least one AES block");
    }
    int tailBytes = length % BLOCK_BYTES;
    int wholeBytes = length - tailBytes;
    Word tweakHash = hash(tweak);
    try (Scratch scratch = Scratch.borrow(wholeBytes)) {
      byte[] middle = scratch.bytes();
      passMask.mask(in, inOffset, wholeBytes, out, outOffset);
      aes.apply(out, outOffset, wholeBytes, middle, 0);

      Word mixIn = Word.sum(middle, 0, wholeBytes).xor(tweakHash); // MP
      Word mixOut; // MC
      Word outputTail = Word.ZERO;
      if (tailBytes == 0) {
        mixOut = aes.apply(mixIn);
      } else {
        Word inputTail = Word.readPadded(in, inOffset + wholeBytes, tailBytes);
        mixIn = mixIn.xor(inputTail);
        Word pad = aes.apply(mixIn); // MM
        mixOut = aes.apply(pad);
        byte[] tail = new byte[BLOCK_BYTES];
        inputTail.xor(pad).write(tail, 0);
        System.arraycopy(tail, 0, out, outOffset + wholeBytes, tailBytes);
        outputTail = Word.readPadded(tail, 0, tailBytes);
      }
      mix(aes, mixIn.xor(mixOut), middle, wholeBytes);
      Word others = Word.sum(middle, BLOCK_BYTES, wholeBytes - BLOCK_BYTES).xor(outputTail);
      mixOut.xor(others).xor(tweakHash).write(middle, 0);

      aes.apply(middle, 0, wholeBytes, out, outOffset);
    }
    passMask.mask(out, outOffset, wholeBytes, out, outOffset);
  }

  /** Turns PPP into CCC, for every block but the first. */
  private static void mix(Aes aes, Word firstMask, byte[] blocks, int length) {
    for (int start = 0; start < length; start += GROUP_BYTES) {
      Word mask = firstMask;
      if (start > 0) {
        Word mixIn = Word.read(blocks, start).xor(firstMask);
        Word mixOut = aes.apply(mixIn);
        mixOut.xor(firstMask).write(blocks, start);
        mask = mixIn.xor(mixOut);
      }
      int rest = start + BLOCK_BYTES;
      int end = Math.min(start + GROUP_BYTES, length);
      mask.doubled().mask(blocks, rest, end - rest, blocks, rest);
    }
  }

  /** T_star. */
  private Word hash(byte[] tweak) {
    if (tweak.length == 0) {
      return encrypt.apply(tweakMask);
    }
    Word sum = Word.ZERO;
    Word mask = tweakMask;
    for (int at = 0; at < tweak.length; at += BLOCK_BYTES) {
      int left = tweak.length - at;
      boolean whole = left >= BLOCK_BYTES;
      mask = whole ? mask.doubled() : mask.doubled().doubled();
      Word block = whole ? Word.read(tweak, at) : Word.readPadded(tweak, at, left);
      sum = sum.xor(encrypt.apply(block.xor(mask)).xor(mask));
    }
    return sum;
  }
}
