package io.sealgate.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatcherTest {
  @Test
  void eachOfManyCallersGetsItsOwnResult() throws Exception {
    try (Batcher<Integer, Integer> batcher =
            new Batcher<>("test", 7, n -> 1, batch -> batch.stream().map(n -> -n).toList());
        ExecutorService callers = Executors.newFixedThreadPool(16)) {
      List<Future<Integer>> results = new ArrayList<>();
      IntStream.range(0, 5000).forEach(n -> results.add(callers.submit(() -> batcher.call(n))));
      for (int n = 0; n < 5000; n++) {
        assertThat(results.get(n).get()).isEqualTo(-n);
      }
    }
  }

  @Test
  void batchesKeepTheOrderAndTheWeightLimit() throws Exception {
    List<List<Integer>> batches = new CopyOnWriteArrayList<>();
    List<Integer> requests = List.of(4, 5, 1, 1, 30, 2, 9);
    Batcher.Handler<Integer, Integer> record =
        batch -> {
          batches.add(batch);
          return batch;
        };
    try (Batcher<Integer, Integer> batcher = new Batcher<>("test", 10, n -> n, record)) {
      assertThat(batcher.callAll(requests)).isEqualTo(requests);
    }
    assertThat(batches.stream().flatMap(List::stream)).isEqualTo(requests);
    assertThat(batches)
        .allMatch(batch -> batch.size() == 1 || batch.stream().mapToInt(n -> n).sum() <= 10);
  }

  @Test
  void failuresReachTheCallerAndServiceGoesOnUntilClosed() throws Exception {
    Batcher<String, String> batcher =
        new Batcher<>(
            "test",
            1,
            request -> 1,
            batch ->
                switch (batch.getFirst()) {
                  case "away" -> throw new UnavailableException("it is away");
                  case "fault" -> throw new IllegalStateException("a fault");
                  default -> batch;
                });
    assertThatThrownBy(() -> batcher.call("away"))
        .isInstanceOf(UnavailableException.class)
        .hasMessage("it is away");
    assertThatThrownBy(() -> batcher.call("fault")).hasRootCauseMessage("a fault");
    assertThat(batcher.call("fine")).isEqualTo("fine");
    batcher.close();
    assertThatThrownBy(() -> batcher.call("fine")).isInstanceOf(UnavailableException.class);
  }
}
