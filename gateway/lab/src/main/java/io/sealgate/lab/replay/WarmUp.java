package io.sealgate.lab.replay;

import io.sealgate.engine.cipher.Gcm;
import io.sealgate.lab.trace.Operation;
import io.sealgate.lab.trace.Request;
import io.sealgate.lab.trace.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Has the JVM compile the engine, or else the first setting of a comparison would pay for that. */
public final class WarmUp {
  private static final int REQUESTS = 20_000;
  private static final int BLOCKS = 512;
  private static final int SMALL_BLOCK_BYTES = 4096;

  private WarmUp() {}

  public static void run(Replay.Bench bench, List<Setting> settings) throws IOException {
    Gcm.warmUp();
    SplittableRandom random = new SplittableRandom(0);
    Trace.Builder trace = new Trace.Builder();
    for (int i = 0; i < REQUESTS; i++) {
      Operation operation = random.nextInt(3) == 0 ? Operation.WRITE : Operation.READ;
      long offsetBytes = random.nextLong(BLOCKS) * SMALL_BLOCK_BYTES;
      trace.add(new Request(operation, 0, offsetBytes, SMALL_BLOCK_BYTES, 0));
    }
    Replay.Bench small =
        new Replay.Bench(
            SMALL_BLOCK_BYTES, bench.content(), bench.folder(), bench.plaintextMemoryBytes());
    new Replay(trace.build(), small).compare(oneOfEachKind(settings), 1);
  }

  /** The first with each scheme, and the first with each policy. */
  private static List<Setting> oneOfEachKind(List<Setting> settings) {
    Set<Object> seen = new HashSet<>();
    List<Setting> chosen = new ArrayList<>();
    for (Setting setting : settings) {
      if (seen.addAll(List.of(setting.scheme(), setting.keeping()))) {
        chosen.add(setting);
      }
    }
    return chosen;
  }
}
