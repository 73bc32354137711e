package io.sealgate.lab.replay;

import static io.sealgate.lab.trace.Operation.READ;
import static io.sealgate.lab.trace.Operation.TRIM;
import static io.sealgate.lab.trace.Operation.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sealgate.lab.replay.Outcome.Vulnerability;
import io.sealgate.lab.trace.Operation;
import io.sealgate.lab.trace.Request;
import io.sealgate.lab.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReplayTest {
  private static final int BLOCK = 4096;

  @TempDir Path folder;

  /** A replay fails unless every read matches the base's. */
  @ParameterizedTest
  @CsvSource({
    "merkle, 4096, false",
    "merkle-xts, 16384, true",
    "entropy, 4096, true",
    "compress, 65536, false"
  })
  void everyPolicyReadsWhatTheBaseReads(String scheme, int blockBytes, boolean writeBack)
      throws IOException {
    SplittableRandom random = new SplittableRandom(blockBytes);
    List<Operation> operations = new ArrayList<>(List.of(Operation.values()));
    operations.addAll(List.of(READ, READ, READ, READ, READ, WRITE, WRITE, WRITE));
    List<Request> requests = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      Operation operation = operations.get(random.nextInt(operations.size()));
      int grain = random.nextBoolean() ? 1 : blockBytes;
      long offsetBytes = random.nextLong(12L * blockBytes) / grain * grain;
      long lengthBytes = random.nextLong(3L * blockBytes) / grain * grain;
      long farBytes = random.nextInt(8) == 0 ? 1L << 40 : 0;
      requests.add(
          operation.hasRange()
              ? new Request(
                  operation, random.nextInt(3), farBytes + offsetBytes, lengthBytes, i % 3)
              : new Request(operation, random.nextInt(3), 0, 0, 0));
    }
    List<Setting> settings = new ArrayList<>();
    for (Keeping keeping : Keeping.values()) {
      settings.add(new Setting(scheme, keeping, 20, writeBack, true));
    }

    List<Outcome> outcomes =
        replay(requests, blockBytes, Content.MIXED).compare(settings, 1).outcomes();

    assertThat(outcomes).extracting(Outcome::setting).isEqualTo(settings);
    assertThat(outcomes.getFirst().all().maximum()).isZero();
    assertThat(outcomes.get(1).all().maximum()).isPositive();
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @EnumSource(
      names = {"ALWAYS_SEAL", "ORACLE"},
      mode = EnumSource.Mode.EXCLUDE)
  void writeBackChangesNeitherExposureNorHits(Keeping keeping) throws IOException {
    List<Request> requests = new ArrayList<>();
    for (int block = 0; block < 200; block++) {
      requests.addAll(List.of(use(WRITE, block), use(READ, block), use(READ, block / 2)));
    }
    List<Setting> settings =
        List.of(
            new Setting("merkle", keeping, 8, false, true),
            new Setting("merkle", keeping, 8, true, true));

    List<Outcome> both = replay(requests, BLOCK, Content.TEXT).compare(settings, 1).outcomes();

    assertThat(both.getLast().all()).isEqualTo(both.getFirst().all());
    assertThat(both.getLast().hits()).isPositive().isEqualTo(both.getFirst().hits());
  }

  @Test
  void keepHoldsEachBlockFromItsFirstUse() throws IOException {
    Outcome kept = play(Keeping.KEEP, 0, use(READ, 0), use(WRITE, 1), use(READ, 0), use(READ, 1));

    assertThat(kept.all()).isEqualTo(new Vulnerability(3.5 / 4, 1));
    assertThat(kept.written()).isEqualTo(new Vulnerability(1.5 / 4, 0.5));
    assertThat(kept.hits()).isEqualTo(2);
    assertThat(kept.blocksRead()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"2, 0, 0", "3, 1, 0.2"})
  void theOracleKeepsABlockJustIfItsReuseIsWithinTheThreshold(
      long threshold, long hits, double average) throws IOException {
    Outcome oracle =
        play(
            Keeping.ORACLE,
            threshold,
            use(WRITE, 0),
            use(READ, 1),
            use(READ, 2),
            use(READ, 3),
            use(READ, 0));

    assertThat(oracle.hits()).isEqualTo(hits);
    assertThat(oracle.all().average()).isEqualTo(average);
  }

  @Test
  void theOracleKeepsNothingThatIsOverwrittenOrTrimmedNext() throws IOException {
    Outcome oracle =
        play(
            Keeping.ORACLE,
            9,
            use(READ, 0),
            use(WRITE, 0),
            use(WRITE, 0),
            use(TRIM, 0),
            use(READ, 0));

    assertThat(oracle.all().maximum()).isZero();
  }

  @Test
  void aRowOfManyTransfersCountsAsOneRequest() throws IOException {
    Request large = new Request(READ, 0, BLOCK + 1, 9 << 20, 0);

    assertThat(play(Keeping.ORACLE, 1, use(READ, 0), large, use(READ, 0)).hits()).isEqualTo(1);
    assertThat(play(Keeping.ORACLE, 0, large, large).hitRate()).isEqualTo(0.5);
  }

  @Test
  void onlyBlocksThatAreReadFirstAreStoredBeforehand() {
    List<Request> requests =
        List.of(
            use(WRITE, 1), use(TRIM, 4), new Request(READ, 0, 10, 5 * BLOCK, 0), use(READ, 1000));

    assertThat(new Footprint(requests, BLOCK).writesBeforehand(requests))
        .containsExactly(
            use(WRITE, 0),
            new Request(WRITE, 0, 2 * BLOCK, 2 * BLOCK, 0),
            use(WRITE, 5),
            use(WRITE, 1000));
  }

  @Test
  void contentsDecideTheIntegrityBytesOfEntropy() throws IOException {
    List<Request> requests = List.of(new Request(WRITE, 0, 0, 1024 * BLOCK, 0));
    List<Setting> entropy = List.of(new Setting("entropy", Keeping.ALWAYS_SEAL, 0, false, true));

    Outcome text = replay(requests, BLOCK, Content.TEXT).compare(entropy, 1).outcomes().getFirst();
    Outcome random =
        replay(requests, BLOCK, Content.RANDOM).compare(entropy, 1).outcomes().getFirst();

    assertThat(random.integrityBytes() - text.integrityBytes()).isGreaterThanOrEqualTo(1024 * 16);
  }

  @Test
  void tracesThatTouchNothingOrTooMuchAreRefusedBeforeAnyWork() {
    assertRefused("reads and writes nothing", use(TRIM, 0));
    assertRefused("more than 64 GiB", new Request(READ, 0, 1, 64L << 30, 0));
    assertRefused(
        "longer than 1 PiB",
        new Request(READ, 0, 1L << 49, 1, 0),
        new Request(READ, 1, 1L << 49, 1, 0));
  }

  private void assertRefused(String cause, Request... requests) {
    assertThatThrownBy(() -> replay(List.of(requests), BLOCK, Content.TEXT))
        .hasMessageContaining(cause);
  }

  private Outcome play(Keeping keeping, long threshold, Request... requests) throws IOException {
    Setting setting = new Setting("merkle", keeping, threshold, false, true);
    return replay(List.of(requests), BLOCK, Content.TEXT)
        .compare(List.of(setting), 1)
        .outcomes()
        .getFirst();
  }

  private Replay replay(List<Request> requests, int blockBytes, Content content) {
    Trace.Builder trace = new Trace.Builder();
    requests.forEach(trace::add);
    return new Replay(trace.build(), new Replay.Bench(blockBytes, content, folder, 16 << 20));
  }

  private static Request use(Operation operation, long block) {
    return new Request(operation, 0, block * BLOCK, BLOCK, 0);
  }
}
