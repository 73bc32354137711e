package io.sealgate.workload.meter;

import java.util.Arrays;
import java.util.List;

/** Empties arrays of sums into lists that leave out the zeros at the end. */
final class Lists {
  private Lists() {}

  static List<Long> drain(long[] sums) {
    int length = sums.length;
    while (length > 0 && sums[length - 1] == 0) {
      length--;
    }
    List<Long> list = Arrays.stream(sums, 0, length).boxed().toList();
    Arrays.fill(sums, 0);
    return list;
  }

  static List<Double> drain(double[] sums) {
    int length = sums.length;
    while (length > 0 && sums[length - 1] == 0) {
      length--;
    }
    List<Double> list = Arrays.stream(sums, 0, length).boxed().toList();
    Arrays.fill(sums, 0);
    return list;
  }
}
