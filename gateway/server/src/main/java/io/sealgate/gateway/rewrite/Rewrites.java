package io.sealgate.gateway.rewrite;

import io.sealgate.contract.PollRewritesRequest;
import io.sealgate.contract.PollRewritesResponse;
import io.sealgate.contract.RewriteJob;
import io.sealgate.contract.RewritesGrpc;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.volume.DetachedException;
import io.sealgate.gateway.block.BlockTargets;
import io.sealgate.gateway.block.LentVolume;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.store.Chore;
import io.sealgate.gateway.store.ObjectResealer;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Claims rewrites for this gateway, and runs each on a thread of its own. */
public final class Rewrites implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Rewrites.class);

  private static final int MAX_JOBS = 4;

  /** A longer gap between two answers may have been an outage. */
  private static final Duration STEADY_GAP = Duration.ofSeconds(5);

  private static final Duration STOP_PATIENCE = Duration.ofSeconds(3);

  private record Running(Claim claim, Thread thread) {}

  private final MetadataClient client;
  private final ObjectResealer resealer;
  private final BlockTargets targets;
  private final Map<Long, Running> byToken = new ConcurrentHashMap<>();
  private final Chore chore;
  private long answeredNanos = System.nanoTime();
  private long steadySinceNanos = answeredNanos;
  private boolean closed;

  /** The arguments stay the caller's, and must stay open until this is closed. */
  public Rewrites(MetadataClient client, ObjectResealer resealer, BlockTargets targets) {
    this.client = client;
    this.resealer = resealer;
    this.targets = targets;
    this.chore = new Chore("claiming rewrites", this::poll);
  }

  private void poll() throws UnavailableException {
    PollRewritesRequest request =
        PollRewritesRequest.newBuilder()
            .setGateway(targets.gatewayId())
            .addAllClaims(byToken.values().stream().map(job -> job.claim().message()).toList())
            .setRoom(Math.max(0, MAX_JOBS - byToken.size()))
            .setSteadyMillis(
                isSteady() ? Duration.ofNanos(answeredNanos - steadySinceNanos).toMillis() : 0)
            .build();
    PollRewritesResponse answer =
        client.call(RewritesGrpc::newBlockingStub, stub -> stub.poll(request));
    // An answer that was held up may rest on leases that expired meanwhile for the same reason.
    boolean steady = isSteady();
    answeredNanos = System.nanoTime();
    if (!steady) {
      steadySinceNanos = answeredNanos;
    }
    follow(request, answer, steady || request.getSteadyMillis() == 0);
  }

  private boolean isSteady() {
    return System.nanoTime() - answeredNanos < STEADY_GAP.toNanos();
  }

  private synchronized void follow(
      PollRewritesRequest request, PollRewritesResponse answer, boolean mayStart) {
    Set<Long> asked = new HashSet<>();
    request.getClaimsList().forEach(claim -> asked.add(claim.getToken()));
    Set<Long> held = new HashSet<>();
    for (RewriteJob job : answer.getJobsList()) {
      long token = job.getClaim().getToken();
      held.add(token);
      Running running = byToken.get(token);
      if (running != null) {
        running.claim().renew(job);
      } else if (!asked.contains(token) && mayStart && !closed) {
        start(job);
      }
    }
    byToken.forEach((token, running) -> {
      if (!held.contains(token)) {
        running.claim().pace().stop();
      }
    });
  }

  private void start(RewriteJob job) {
    long token = job.getClaim().getToken();
    Claim claim = new Claim(client, job);
    Thread thread =
        Thread.ofPlatform()
            .name("rewrite")
            .daemon()
            .unstarted(() -> {
              try {
                claim.release(attempt(job, claim));
              } catch (UnavailableException e) {
                LOG.debug("A claim is left to expire: {}", e.getMessage());
              } finally {
                byToken.remove(token);
              }
            });
    byToken.put(token, new Running(claim, thread));
    thread.start();
  }

  /** Returns the problem that ended it, or nothing. No name goes into the log. */
  private String attempt(RewriteJob job, Claim claim) {
    try {
      if (job.getIqn().isEmpty()) {
        new ObjectRewrite(claim, resealer).run();
      } else {
        rewriteBlocks(job, claim);
      }
      return "";
    } catch (StoppedException | DetachedException e) {
      return "";
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "The rewrite of volume {} has to wait: {}",
          job.getVolume().getId(),
          e.getMessage(),
          e instanceof RuntimeException ? e : null);
      return String.valueOf(e.getMessage());
    }
  }

  private void rewriteBlocks(RewriteJob job, Claim claim) throws IOException {
    Optional<LentVolume> lent = targets.lend(job.getVolume().getId(), job.getIqn());
    if (lent.isPresent()) {
      try (LentVolume volume = lent.get()) {
        BlockRewrite.run(claim, volume, targets);
      }
    }
  }

  /** Gives the jobs a moment to release their claims, so that another gateway need not wait. */
  @Override
  public void close() {
    chore.close();
    synchronized (this) {
      closed = true;
    }
    byToken.values().forEach(running -> running.claim().pace().stop());
    long deadlineNanos = System.nanoTime() + STOP_PATIENCE.toNanos();
    try {
      for (Running running : byToken.values()) {
        running.thread().join(Duration.ofNanos(deadlineNanos - System.nanoTime()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
