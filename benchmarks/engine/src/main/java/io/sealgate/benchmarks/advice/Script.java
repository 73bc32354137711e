package io.sealgate.benchmarks.advice;

import io.sealgate.engine.plaintext.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Draws up a list of requests. On an object volume, each write stores a new object. */
final class Script {
  private final SplittableRandom random;
  private final List<Access> requests = new ArrayList<>();
  private final List<Integer> objectSizes = new ArrayList<>();

  Script(long seed) {
    this.random = new SplittableRandom(seed);
  }

  List<Access> requests() {
    return List.copyOf(requests);
  }

  /** Objects whose sizes are spread evenly on a log scale, until they hold so much. */
  Script put(long totalBytes, int leastBytes, int mostBytes) {
    for (long done = 0; done < totalBytes; ) {
      int size =
          (int) (leastBytes * Math.pow((double) mostBytes / leastBytes, random.nextDouble()));
      requests.add(new Access(true, objectSizes.size(), 0, size, 0));
      objectSizes.add(size);
      done += size;
    }
    return this;
  }

  Script getAll() {
    for (int object = 0; object < objectSizes.size(); object++) {
      requests.add(new Access(false, object, 0, objectSizes.get(object), 0));
    }
    return this;
  }

  /** Ranges that start at random multiples of {@code alignBytes}. */
  Script getRanges(int count, int lengthBytes, int alignBytes) {
    for (int i = 0; i < count; i++) {
      int object = random.nextInt(objectSizes.size());
      int size = objectSizes.get(object);
      int length = Math.min(size, lengthBytes);
      long offset = random.nextLong((size - length) / alignBytes + 1) * alignBytes;
      requests.add(new Access(false, object, offset, length, 0));
    }
    return this;
  }

  /** Goes through a block volume's range from front to back. */
  Script sweep(boolean write, long fromBytes, long toBytes, int lengthBytes) {
    for (long offset = fromBytes; offset + lengthBytes <= toBytes; offset += lengthBytes) {
      requests.add(new Access(write, 0, offset, lengthBytes, 0));
    }
    return this;
  }

  /** Aligned requests at random places in the front of a block volume. */
  Script scatter(int count, double writeShare, long spanBytes, int lengthBytes) {
    for (int i = 0; i < count; i++) {
      long offset = random.nextLong(spanBytes / lengthBytes) * lengthBytes;
      requests.add(new Access(random.nextDouble() < writeShare, 0, offset, lengthBytes, 0));
    }
    return this;
  }
}
