package io.sealgate.metadata.commits;

import static io.sealgate.metadata.testing.Shared.POSTGRES;
import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static io.sealgate.metadata.testing.TestVolume.ifAbsent;
import static io.sealgate.metadata.testing.TestWriter.APPLIED;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitBatch;
import io.sealgate.contract.Content;
import io.sealgate.contract.Refusal;
import io.sealgate.metadata.testing.RunningService;
import io.sealgate.metadata.testing.TestVolume;
import io.sealgate.metadata.testing.TestWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Several gateways, spread over two replicas of the service. */
class RacingWritersTest {
  private static final int WRITERS = 6;
  private static RunningService replica;

  private final TestVolume volume = SERVICE.newVolume();
  private final List<TestWriter> writers =
      IntStream.range(0, WRITERS)
          .mapToObj(i -> (i % 2 == 0 ? SERVICE : replica).newWriter())
          .toList();

  @BeforeAll
  static void startReplica() throws IOException {
    replica = new RunningService(SITE);
  }

  @AfterAll
  static void stopReplica() {
    replica.close();
  }

  @Test
  void replicasNameTheSameAdministrator() {
    for (String key : List.of("accessKeyId", "secretAccessKey", "token")) {
      assertThat(replica.ready(key)).isNotEmpty().isEqualTo(SERVICE.ready(key));
    }
  }

  @Test
  void exactlyOneAbsentPutWins() throws Exception {
    for (int round = 0; round < 30; round++) {
      String key = "key" + round;
      List<Content> contents = writers.stream().map(writer -> writer.content()).toList();

      List<Refusal> outcomes =
          race(
              WRITERS,
              i -> writers.get(i).commit(ifAbsent(volume.put(key, contents.get(i)))).getFirst());

      assertThat(outcomes)
          .containsOnly(APPLIED, Refusal.PRECONDITION_FAILED)
          .containsOnlyOnce(APPLIED);
      assertThat(volume.rootOf(key)).isEqualTo(contents.get(outcomes.indexOf(APPLIED)).getRoot());
    }
  }

  @Test
  void batchThatRacesItsOwnRetryIsAppliedOnce() throws Exception {
    TestWriter writer = writers.getFirst();
    for (int round = 0; round < 20; round++) {
      CommitBatch batch =
          writer.batch(List.of(ifAbsent(volume.put("key" + round, writer.content()))));

      assertThat(
              race(
                  2,
                  i ->
                      (i == 0 ? SERVICE : replica).rpc().commit(batch).getOutcomes(0).getRefusal()))
          .containsOnly(APPLIED);
    }
  }

  @Test
  void referenceCountsDoNotDriftAndNothingDeadlocks() throws Exception {
    race(WRITERS, i -> churn(writers.get(i), new Random(i)));

    long wrongCounts =
        SITE.sql()
            .sql(
                """
                SELECT count(*)
                FROM (SELECT substring(blobs FROM start FOR 24) AS id, count(*) AS actual
                      FROM objects, generate_series(1, octet_length(blobs), 24) start
                      WHERE volume_id = ? GROUP BY 1) named
                FULL JOIN (SELECT * FROM blobs WHERE writer = ANY (?)) counted USING (id)
                WHERE coalesce(actual, 0) IS DISTINCT FROM reference_count
                """)
            .params(volume.id(), writers.stream().mapToLong(TestWriter::id).toArray())
            .query(Long.class)
            .single();
    assertThat(wrongCounts).isZero();
    assertThat(POSTGRES.log()).doesNotContain("deadlock detected");
  }

  private TestWriter churn(TestWriter writer, Random random) {
    for (int round = 0; round < 40; round++) {
      ByteString shared = writer.newBlob();
      List<Commit> commits = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        String key = "key" + random.nextInt(24);
        String source = "key" + random.nextInt(24);
        commits.add(
            switch (random.nextInt(4)) {
              case 0 -> volume.delete(key);
              case 1 ->
                  volume.copy(
                      source, Content.newBuilder().setRoot(volume.rootOf(source)).build(), key);
              default -> volume.put(key, writer.content(shared));
            });
      }
      assertThat(writer.send(writer.batch(commits))).isSubsetOf(APPLIED, Refusal.SOURCE_CHANGED);
      writer.settle();
      replica.collectGarbage();
    }
    return writer;
  }

  @Test
  void putAndVolumeDeletionNeverBothSucceed() throws Exception {
    TestWriter writer = writers.get(1);
    for (int round = 0; round < 30; round++) {
      TestVolume doomed = SERVICE.newVolume();
      CommitBatch batch = writer.batch(List.of(doomed.put("a", writer.content())));

      assertThat(
              race(
                  2,
                  i ->
                      i == 0 ? writer.send(batch).getFirst() : doomed.deleteIfEmpty().getRefusal()))
          .isIn(
              List.of(APPLIED, Refusal.VOLUME_NOT_EMPTY), List.of(Refusal.NO_SUCH_VOLUME, APPLIED));
    }
  }

  private static <T> List<T> race(int runners, IntFunction<T> work) throws Exception {
    CyclicBarrier start = new CyclicBarrier(runners);
    List<Future<T>> futures = new ArrayList<>();
    try (ExecutorService threads = Executors.newFixedThreadPool(runners)) {
      for (int i = 0; i < runners; i++) {
        int runner = i;
        futures.add(
            threads.submit(() -> {
              start.await();
              return work.apply(runner);
            }));
      }
    }
    List<T> results = new ArrayList<>();
    for (Future<T> future : futures) {
      results.add(future.get());
    }
    return results;
  }
}
