package io.sealgate.benchmarks.integrity;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A generated trace with exactly the given counts. All else about it is assumed, and alike for the
 * three: how writes are shared among files, how long a request is, and how many overwrite.
 *
 * @param fileBlocks each file's length at the end
 */
record StandInTrace(List<Request> requests, List<Integer> fileBlocks) {
  /** The share of a file's later writes that start at a random block of it; the others append. */
  static final double USUAL_OVERWRITES = 0.2;

  static final int MAX_REQUEST_BLOCKS = 256;

  private static final double MEAN_REQUEST_BLOCKS = 16;

  /** Of the logarithm of a file's share of the writes: many small files, and a few large. */
  private static final double SIZE_SPREAD = 1.5;

  /** Neighbouring blocks of one file. */
  record Request(boolean write, int file, int firstBlock, int blocks) {
    int endBlock() {
      return firstBlock + blocks;
    }
  }

  static StandInTrace generate(TraceCounts counts, double overwrites) {
    Random random = new Random(1);
    List<Request> writes = writes(counts, overwrites, random);
    int[] fileBlocks = new int[counts.files()];
    int[] lengthAfter = new int[writes.size()];
    for (int i = 0; i < writes.size(); i++) {
      Request write = writes.get(i);
      fileBlocks[write.file()] = Math.max(fileBlocks[write.file()], write.endBlock());
      lengthAfter[i] = fileBlocks[write.file()];
    }

    // A read follows some write, and takes blocks that the same file has by then.
    ListMultimap<Integer, Request> readsAfter = ArrayListMultimap.create();
    for (int left = counts.blockReads(); left > 0; ) {
      int after = random.nextInt(writes.size());
      int first = random.nextInt(lengthAfter[after]);
      int blocks = requestBlocks(random, Math.min(left, lengthAfter[after] - first));
      readsAfter.put(after, new Request(false, writes.get(after).file(), first, blocks));
      left -= blocks;
    }
    List<Request> requests = new ArrayList<>();
    for (int i = 0; i < writes.size(); i++) {
      requests.add(writes.get(i));
      requests.addAll(readsAfter.get(i));
    }
    return new StandInTrace(requests, IntStream.of(fileBlocks).boxed().toList());
  }

  /** The files take turns at random, and each keeps its own order. */
  private static List<Request> writes(TraceCounts counts, double overwrites, Random random) {
    int[] budgets = writesPerFile(counts, random);
    List<Iterator<Request>> turns = new ArrayList<>();
    for (int file = 0; file < budgets.length; file++) {
      List<Request> own = new ArrayList<>();
      int length = 0;
      for (int left = budgets[file]; left > 0; left -= own.getLast().blocks()) {
        int first =
            length > 0 && random.nextDouble() < overwrites ? random.nextInt(length) : length;
        own.add(new Request(true, file, first, requestBlocks(random, left)));
        length = Math.max(length, own.getLast().endBlock());
      }
      turns.addAll(Collections.nCopies(own.size(), own.iterator()));
    }
    Collections.shuffle(turns, random);
    return turns.stream().map(Iterator::next).toList();
  }

  /** One block each, and the rest by log-normal weights. Rounding the running sum loses none. */
  private static int[] writesPerFile(TraceCounts counts, Random random) {
    double[] runningWeight = new double[counts.files()];
    double total = 0;
    for (int file = 0; file < runningWeight.length; file++) {
      total += Math.exp(SIZE_SPREAD * random.nextGaussian());
      runningWeight[file] = total;
    }
    int spare = counts.blockWrites() - counts.files();
    int[] budgets = new int[counts.files()];
    int given = 0;
    for (int file = 0; file < budgets.length; file++) {
      int upToHere = (int) Math.round(spare * (runningWeight[file] / total));
      budgets[file] = 1 + upToHere - given;
      given = upToHere;
    }
    return budgets;
  }

  /** Geometric. */
  private static int requestBlocks(Random random, int most) {
    double more = Math.log(1 - random.nextDouble()) / Math.log(1 - 1 / MEAN_REQUEST_BLOCKS);
    return Math.min(1 + (int) more, Math.min(most, MAX_REQUEST_BLOCKS));
  }
}
