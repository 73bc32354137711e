package io.sealgate.gateway.mirror;

import io.sealgate.contract.ClaimCopiesRequest;
import io.sealgate.contract.ClaimCopiesResponse;
import io.sealgate.contract.CopyTask;
import io.sealgate.contract.MirrorsGrpc;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.mirror.OwedCopy;
import io.sealgate.engine.mirror.Roster;
import io.sealgate.engine.mirror.Side;
import io.sealgate.engine.mirror.Sides;
import io.sealgate.gateway.metadata.CopyTasks;
import io.sealgate.gateway.metadata.MetadataClient;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/** Makes the copies, and the deletes, that backends have missed. */
final class CatchUp {
  private static final int COPIES_PER_CLAIM = 32;
  private static final int AT_ONCE = 8;

  private final MetadataClient client;
  private final Roster roster;
  private final AtomicBoolean wanted = new AtomicBoolean();

  CatchUp(MetadataClient client, Roster roster) {
    this.client = client;
    this.roster = roster;
  }

  void want() {
    wanted.set(true);
  }

  /** Asks for nothing unless it was wanted since the last call. */
  void run() throws UnavailableException {
    if (!wanted.getAndSet(false)) {
      return;
    }
    try (ExecutorService threads =
        Executors.newFixedThreadPool(
            AT_ONCE, Thread.ofPlatform().name("catch-up").daemon().factory())) {
      for (boolean more = true; more && !Thread.currentThread().isInterrupted(); ) {
        more = round(threads);
      }
    }
  }

  /** Returns whether another should follow at once. */
  private boolean round(Executor threads) throws UnavailableException {
    Sides sides = roster.lastKnown();
    ClaimCopiesRequest claim =
        ClaimCopiesRequest.newBuilder()
            .addAllBackends(sides.up().stream().map(Side::id).toList())
            .setLimit(COPIES_PER_CLAIM)
            .build();
    ClaimCopiesResponse claimed =
        client.call(MirrorsGrpc::newBlockingStub, stub -> stub.claimCopies(claim));
    if (claimed.getCopiesCount() == 0) {
      return claimed.getMore();
    }
    List<CompletableFuture<CopyTask>> started =
        claimed.getCopiesList().stream()
            .map(task ->
                CompletableFuture.supplyAsync(() -> pay(CopyTasks.decode(task), sides), threads))
            .toList();
    List<CopyTask> results = started.stream().map(CompletableFuture::join).toList();
    CopyTasks.settle(client, results);
    // A backend that refuses everything is asked again only after a pause.
    return results.stream().anyMatch(result -> result.getProblem().isEmpty());
  }

  private static CopyTask pay(OwedCopy copy, Sides sides) {
    try {
      copy.pay(sides);
      return CopyTasks.result(copy, "");
    } catch (UnavailableException e) {
      return CopyTasks.result(copy, String.valueOf(e.getMessage()));
    }
  }
}
