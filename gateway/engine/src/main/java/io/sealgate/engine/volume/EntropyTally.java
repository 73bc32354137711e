package io.sealgate.engine.volume;

import io.sealgate.engine.object.Randomness;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Entropy;
import java.util.concurrent.atomic.AtomicLong;

/** Judges 4 KiB of every 64 that hosts write, for the next commit to report. Thread-safe. */
final class EntropyTally {
  private static final int SAMPLE_BYTES = BlockSize.MIN_BYTES;
  private static final int EVERY = 16;

  private final AtomicLong places = new AtomicLong();
  private final AtomicLong assessedBytes = new AtomicLong();
  private final AtomicLong randomBytes = new AtomicLong();

  void take(byte[] written, int at, int length) {
    int count = length / SAMPLE_BYTES;
    long first = places.getAndAdd(count);
    for (int place = Math.floorMod(-first, EVERY); place < count; place += EVERY) {
      boolean random = Entropy.looksRandom(written, at + place * SAMPLE_BYTES, BlockSize.KIB_4);
      assessedBytes.addAndGet(EVERY * SAMPLE_BYTES);
      randomBytes.addAndGet(random ? EVERY * SAMPLE_BYTES : 0);
    }
  }

  Randomness sinceLastCommit() {
    long random = randomBytes.get();
    return new Randomness(Math.max(random, assessedBytes.get()), random);
  }

  void committed(Randomness reported) {
    randomBytes.addAndGet(-reported.randomBytes());
    assessedBytes.addAndGet(-reported.assessedBytes());
  }
}
