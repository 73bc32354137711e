package io.sealgate.benchmarks.integrity;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.sealgate.benchmarks.integrity.StandInTrace.Request;
import io.sealgate.engine.seal.BlockSize;
import io.sealgate.engine.seal.Scheme;
import io.sealgate.engine.seal.SealingPolicy;
import io.sealgate.lab.rig.LocalEngine;
import io.sealgate.lab.rig.LocalVolume;
import io.sealgate.lab.rig.SeededContent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * One file's counters after a trace.
 *
 * @param traceIntervals runs of blocks that the trace wrote equally often: the paper's intervals
 * @param engineIntervals what the engine stores, where compaction may have sealed blocks again
 */
record FileCounters(int blocks, int traceIntervals, long engineIntervals) {
  private static final int BLOCK_BYTES = Replay.BLOCK_BYTES;

  /** Gives each file a block volume of its own, since the paper counts for each file. */
  static List<FileCounters> of(StandInTrace trace) throws IOException {
    Map<Integer, List<Request>> writesByFile =
        trace.requests().stream()
            .filter(Request::write)
            .collect(groupingBy(Request::file, TreeMap::new, toList()));
    byte[] content = SeededContent.text(1).bytes(StandInTrace.MAX_REQUEST_BLOCKS * BLOCK_BYTES);
    List<FileCounters> files = new ArrayList<>();
    try (LocalEngine engine = LocalEngine.inMemory()) {
      SealingPolicy policy = engine.policy(Scheme.MERKLE, BlockSize.KIB_4);
      for (Map.Entry<Integer, List<Request>> file : writesByFile.entrySet()) {
        int blocks = trace.fileBlocks().get(file.getKey());
        try (LocalVolume volume = engine.attach(policy, (long) blocks * BLOCK_BYTES, false)) {
          for (Request write : file.getValue()) {
            long offsetBytes = (long) write.firstBlock() * BLOCK_BYTES;
            volume.device().write(offsetBytes, content, 0, write.blocks() * BLOCK_BYTES);
          }
          volume.device().settle();
          long stored = volume.usage().counterIntervals();
          files.add(new FileCounters(blocks, intervals(file.getValue(), blocks), stored));
        }
      }
    }
    return files;
  }

  private static int intervals(List<Request> writes, int blocks) {
    int[] counters = new int[blocks];
    for (Request write : writes) {
      IntStream.range(write.firstBlock(), write.endBlock()).forEach(block -> counters[block]++);
    }
    return 1 + (int) IntStream.range(1, blocks).filter(i -> counters[i] != counters[i - 1]).count();
  }
}
