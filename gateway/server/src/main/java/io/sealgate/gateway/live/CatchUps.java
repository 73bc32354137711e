package io.sealgate.gateway.live;

import static java.util.Objects.requireNonNull;

import io.sealgate.contract.SyncCall;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has volumes catch up, side by side, and does not wait long for a stalled one. For one thread. */
final class CatchUps {
  private static final Logger LOG = LoggerFactory.getLogger(CatchUps.class);
  private static final Executor THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("catching-up-", 0).daemon().factory());

  private final LiveVolumes volumes;
  private final Duration patience;
  private final Map<Long, CompletableFuture<Boolean>> underWay = new HashMap<>();

  CatchUps(LiveVolumes volumes, Duration patience) {
    this.volumes = volumes;
    this.patience = patience;
  }

  /** Returns, by each call's id, whether its volume has caught up. */
  Map<Long, Boolean> answer(List<SyncCall> calls) {
    underWay.values().removeIf(CompletableFuture::isDone);
    Map<Long, CompletableFuture<Boolean>> byVolume = new HashMap<>();
    calls.forEach(call -> byVolume.computeIfAbsent(call.getVolumeId(), this::start));
    Map<Long, Boolean> answers = new HashMap<>();
    for (SyncCall call : calls) {
      answers.put(call.getId(), requireNonNull(byVolume.get(call.getVolumeId())).join());
    }
    return answers;
  }

  private CompletableFuture<Boolean> start(long volumeId) {
    // An attempt that is still stalled began too early to count, and a second would only join it.
    if (underWay.containsKey(volumeId)) {
      return CompletableFuture.completedFuture(false);
    }
    CompletableFuture<Boolean> attempt =
        CompletableFuture.supplyAsync(
            () -> volumes.find(volumeId).map(CatchUps::catchUp).orElse(true), THREADS);
    underWay.put(volumeId, attempt);
    return attempt.copy().completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS);
  }

  private static boolean catchUp(LiveVolume live) {
    try {
      live.catchUp();
      return true;
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "The figures of volume {} are behind: {}",
          live.volume().getId(),
          e.getMessage(),
          e instanceof RuntimeException ? e : null);
      return false;
    }
  }
}
