package io.sealgate.advisor;

import io.sealgate.contract.Contents;
import io.sealgate.contract.Workload;
import java.util.Optional;

/** What Table 7 of Oprea and Reiter picks. Like them, it counts in blocks of 4 KiB. */
public record PaperRule(String scheme, String reason) {
  private static final Choice THEIR_BLOCKS = Choice.ALL.getFirst();

  static Optional<PaperRule> of(Workload workload) {
    Contents contents = workload.getWritten();
    double judged = THEIR_BLOCKS.in(contents.getJudgedBytesByBlockSizeList());
    if (judged == 0) {
      return Optional.empty();
    }
    double randomShare = THEIR_BLOCKS.in(contents.getRandomBytesByBlockSizeList()) / judged;
    double read = THEIR_BLOCKS.in(workload.getReads().getBlocksByBlockSizeList());
    double written = THEIR_BLOCKS.in(workload.getWrites().getBlocksByBlockSizeList());
    double readShare = read / Math.max(1, read + written);
    Scheme scheme =
        randomShare > 0.5 ? Scheme.MERKLE : readShare > 0.5 ? Scheme.COMPRESS : Scheme.ENTROPY;
    return Optional.of(
        new PaperRule(
            scheme.label(),
            "%s of the written blocks look random, and %s of the block accesses are reads."
                .formatted(Words.percent(randomShare), Words.percent(readShare))));
  }
}
