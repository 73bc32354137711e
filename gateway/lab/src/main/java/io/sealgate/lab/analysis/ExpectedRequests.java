package io.sealgate.lab.analysis;

import io.sealgate.advisor.Choice;
import io.sealgate.contract.Requests;

/** Sums up requests that nobody has made yet, many at a time. Each starts at a block's boundary. */
final class ExpectedRequests {
  private final Requests.Builder requests = Requests.newBuilder();

  ExpectedRequests() {
    for (int power = 0; power < Long.SIZE; power++) {
      requests.addCountBySize(0).addBytesBySize(0);
    }
    Choice.BLOCK_SIZES.forEach(
        size -> requests.addBlocksByBlockSize(0).addPartialBlocksByBlockSize(0));
  }

  /** With {@code wholeObjects}, a last block that the request does not fill is a short one. */
  void add(long count, long lengthBytes, boolean wholeObjects, boolean sequential) {
    int power = Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, lengthBytes) - 1);
    requests
        .setCount(requests.getCount() + count)
        .setBytes(requests.getBytes() + count * lengthBytes)
        .setSequential(requests.getSequential() + (sequential ? count : 0))
        .setCountBySize(power, requests.getCountBySize(power) + count)
        .setBytesBySize(power, requests.getBytesBySize(power) + count * lengthBytes);
    for (int i = 0; i < Choice.BLOCK_SIZES.size(); i++) {
      int blockBytes = Choice.BLOCK_SIZES.get(i);
      long blocks = count * Math.ceilDiv(lengthBytes, blockBytes);
      long partial = wholeObjects || lengthBytes % blockBytes == 0 ? 0 : count;
      requests
          .setBlocksByBlockSize(i, requests.getBlocksByBlockSize(i) + blocks)
          .setPartialBlocksByBlockSize(i, requests.getPartialBlocksByBlockSize(i) + partial);
    }
  }

  Requests build() {
    return requests.build();
  }
}
