package io.sealgate.gateway.rewrite;

import io.sealgate.contract.AdvanceRewriteRequest;
import io.sealgate.contract.ReleaseRewriteRequest;
import io.sealgate.contract.RewriteClaim;
import io.sealgate.contract.RewriteJob;
import io.sealgate.contract.RewriteStep;
import io.sealgate.contract.RewritesGrpc;
import io.sealgate.contract.Volume;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.metadata.MetadataClient;
import java.util.concurrent.atomic.AtomicLong;

/** A job that this gateway was granted, and the calls made under its claim. Thread-safe. */
final class Claim {
  private final MetadataClient client;
  private final RewriteJob grant;
  private final Pace pace = new Pace(System::nanoTime);
  private final AtomicLong doneBytes;

  Claim(MetadataClient client, RewriteJob grant) {
    this.client = client;
    this.grant = grant;
    this.doneBytes = new AtomicLong(grant.getClaim().getDoneBytes());
    renew(grant);
  }

  /** Its sealing is the job's aim: another change voids the claim. */
  Volume volume() {
    return grant.getVolume();
  }

  Pace pace() {
    return pace;
  }

  void renew(RewriteJob job) {
    pace.set(job.getBytesPerSecond(), job.getPaused());
  }

  void countDone(long bytes) {
    doneBytes.addAndGet(bytes);
  }

  RewriteClaim message() {
    return grant.getClaim().toBuilder().setDoneBytes(doneBytes.get()).build();
  }

  RewriteStep firstStep() throws UnavailableException {
    return stepAfter(AdvanceRewriteRequest.newBuilder());
  }

  RewriteStep stepAfter(AdvanceRewriteRequest.Builder taken) throws UnavailableException {
    return client.call(
        RewritesGrpc::newBlockingStub, stub -> stub.advance(taken.setClaim(message()).build()));
  }

  void release(String problem) throws UnavailableException {
    client.call(
        RewritesGrpc::newBlockingStub,
        stub ->
            stub.release(
                ReleaseRewriteRequest.newBuilder()
                    .setClaim(message())
                    .setProblem(problem)
                    .build()));
  }
}
