package io.sealgate.advisor;

import java.util.Arrays;
import java.util.List;

/** A scheme and a block size. */
public record Choice(String scheme, int blockSizeBytes) {
  /** In the order of the contract's lists by block size. */
  public static final List<Integer> BLOCK_SIZES = List.of(4 << 10, 16 << 10, 64 << 10);

  public static final List<Choice> ALL =
      Arrays.stream(Scheme.values())
          .flatMap(scheme -> BLOCK_SIZES.stream().map(size -> new Choice(scheme.label(), size)))
          .toList();

  public Choice {
    Scheme.named(scheme);
    if (!BLOCK_SIZES.contains(blockSizeBytes)) {
      throw new IllegalArgumentException(
          "blocks are 4, 16 or 64 KiB, not " + blockSizeBytes + " bytes");
    }
  }

  Scheme traits() {
    return Scheme.named(scheme);
  }

  int sizeIndex() {
    return BLOCK_SIZES.indexOf(blockSizeBytes);
  }

  /** Its entry in a list by block size, which may end early. */
  double in(List<Long> byBlockSize) {
    return sizeIndex() < byBlockSize.size() ? byBlockSize.get(sizeIndex()) : 0;
  }

  @Override
  public String toString() {
    return scheme + " at " + Words.bytes(blockSizeBytes);
  }
}
