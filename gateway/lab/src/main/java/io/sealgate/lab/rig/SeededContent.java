package io.sealgate.lab.rig;

import java.util.SplittableRandom;

/**
 * Contents that depend on a seed and an offset alone, so that any range can be made again to check
 * a read. Not for secrets. Thread-safe.
 */
public final class SeededContent {
  private static final int PAGE_BYTES = 4096;
  private static final int MIXED_RUN_BYTES = 64 * 1024;
  private static final byte[] PROSE = Prose.generate(1 << 20);

  private final long seed;
  private final double randomShare;
  private final int runBytes;

  private SeededContent(long seed, double randomShare, int runBytes) {
    if (!(randomShare >= 0 && randomShare <= 1)) {
      throw new IllegalArgumentException("a share is from 0 to 1, not " + randomShare);
    }
    if (runBytes <= 0 || runBytes % PAGE_BYTES != 0) {
      throw new IllegalArgumentException("a run is a multiple of 4 KiB, not " + runBytes);
    }
    this.seed = seed;
    this.randomShare = randomShare;
    this.runBytes = runBytes;
  }

  /** Made-up words in sentences. No block looks random, and every block can be compressed. */
  public static SeededContent text(long seed) {
    return mixed(seed, 0);
  }

  public static SeededContent random(long seed) {
    return mixed(seed, 1);
  }

  /** Runs of 64 KiB, so that the share of random blocks is the same at every block size. */
  public static SeededContent mixed(long seed, double randomShare) {
    return mixed(seed, randomShare, MIXED_RUN_BYTES);
  }

  /** Each aligned run is random with the given chance, and otherwise text. */
  public static SeededContent mixed(long seed, double randomShare, int runBytes) {
    return new SeededContent(seed, randomShare, runBytes);
  }

  /** The first bytes. */
  public byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    fill(0, bytes, 0, length);
    return bytes;
  }

  public void fill(long offsetBytes, byte[] into, int at, int length) {
    byte[] noise = new byte[PAGE_BYTES];
    for (int done = 0; done < length; ) {
      long position = offsetBytes + done;
      int inPage = (int) (position % PAGE_BYTES);
      int taken = Math.min(length - done, PAGE_BYTES - inPage);
      SplittableRandom page = generator(position / PAGE_BYTES);
      if (generator(-1 - position / runBytes).nextDouble() < randomShare) {
        page.nextBytes(noise);
        System.arraycopy(noise, inPage, into, at + done, taken);
      } else {
        int start = page.nextInt(PROSE.length - PAGE_BYTES);
        System.arraycopy(PROSE, start + inPage, into, at + done, taken);
      }
      done += taken;
    }
  }

  /** Mixed twice, so that neighbouring seeds and places share no stretch of their sequences. */
  private SplittableRandom generator(long place) {
    long mixedSeed = new SplittableRandom(seed).nextLong();
    return new SplittableRandom(new SplittableRandom(mixedSeed + place).nextLong());
  }
}
