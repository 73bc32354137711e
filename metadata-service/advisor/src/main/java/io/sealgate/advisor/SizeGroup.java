package io.sealgate.advisor;

import io.sealgate.contract.Requests;
import java.util.ArrayList;
import java.util.List;

/** Requests of about one size. */
record SizeGroup(double count, double meanBytes) {
  /** The largest first. */
  static List<SizeGroup> of(Requests requests) {
    List<SizeGroup> groups = new ArrayList<>();
    int sizes = Math.min(requests.getCountBySizeCount(), requests.getBytesBySizeCount());
    for (int size = sizes - 1; size >= 0; size--) {
      double count = requests.getCountBySize(size);
      if (count > 0 && requests.getBytesBySize(size) > 0) {
        groups.add(new SizeGroup(count, requests.getBytesBySize(size) / count));
      }
    }
    return groups;
  }

  double bytes() {
    return count * meanBytes;
  }
}
