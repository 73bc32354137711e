package io.sealgate.metadata.commits;

import io.sealgate.contract.WriterReport;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The blobs that a writer may still commit: those from {@code next} on, and those pending. */
record OpenSequences(long next, Set<Long> pending) {
  boolean contains(long sequence) {
    return sequence >= next || pending.contains(sequence);
  }

  /** What either has settled stays settled, since it may already have been condemned. */
  OpenSequences after(WriterReport report) {
    OpenSequences reported =
        new OpenSequences(report.getNextSequence(), Set.copyOf(report.getPendingSequencesList()));
    return new OpenSequences(
        Math.max(next, reported.next),
        Stream.concat(pending.stream(), reported.pending.stream())
            .filter(sequence -> contains(sequence) && reported.contains(sequence))
            .collect(Collectors.toSet()));
  }
}
