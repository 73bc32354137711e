package io.sealgate.scsi;

import static io.sealgate.scsi.Host.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkersTest {
  @Test
  void blockedJobsGetAThreadEachUpToTheLimit() {
    var workers = new Workers(4, Duration.ofSeconds(5));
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

    jobs.forEach(Host::await);
    assertThat(threads).hasSize(4);
  }

  @Test
  void idleThreadsEndAndNoJobIsLostWhileTheyDo() throws InterruptedException {
    var workers = new Workers(1, Duration.ofNanos(20_000));

    Thread last = Thread.currentThread();
    for (int i = 0; i < 1000; i++) {
      last = await(CompletableFuture.supplyAsync(Thread::currentThread, workers));
    }

    assertThat(last.join(Duration.ofMinutes(1))).isTrue();
  }
}
