package io.sealgate.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WarmThreadsTest {
  @Test
  void blockedJobsGetAThreadEachUpToTheLimit() {
    var workers = new WarmThreads(4, Duration.ofSeconds(5), Thread::new);
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    var allBusy = new CompletableFuture<Void>();
    var release = new CompletableFuture<Void>();
    Runnable job =
        () -> {
          threads.add(Thread.currentThread());
          if (threads.size() == 4) {
            allBusy.complete(null);
          }
          await(release);
        };

    List<CompletableFuture<Void>> jobs =
        Stream.generate(() -> CompletableFuture.runAsync(job, workers)).limit(50).toList();
    await(allBusy);
    release.complete(null);

    jobs.forEach(WarmThreadsTest::await);
    assertThat(threads).hasSize(4);
  }

  @Test
  void idleThreadsEndAndNoJobIsLostWhileTheyDo() throws InterruptedException {
    var workers = new WarmThreads(1, Duration.ofNanos(20_000), Thread::new);

    Thread last = Thread.currentThread();
    for (int i = 0; i < 1000; i++) {
      last = await(CompletableFuture.supplyAsync(Thread::currentThread, workers));
    }

    assertThat(last.join(Duration.ofMinutes(1))).isTrue();
  }

  private static <T> T await(CompletableFuture<T> future) {
    return future.copy().orTimeout(60, TimeUnit.SECONDS).join();
  }
}
