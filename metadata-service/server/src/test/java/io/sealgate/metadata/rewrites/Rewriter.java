package io.sealgate.metadata.rewrites;

import static io.sealgate.metadata.testing.Shared.SERVICE;
import static io.sealgate.metadata.testing.Shared.SITE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sealgate.contract.AdvanceRewriteRequest;
import io.sealgate.contract.PollRewritesRequest;
import io.sealgate.contract.PollRewritesResponse;
import io.sealgate.contract.ReleaseRewriteRequest;
import io.sealgate.contract.RewriteClaim;
import io.sealgate.contract.RewriteJob;
import io.sealgate.contract.RewriteStep;
import java.util.Optional;

/** Plays one gateway's part in the rewrite of one volume. Time passes only when it is told to. */
final class Rewriter {
  private final long gateway;
  private final long volumeId;
  private RewriteClaim claim = RewriteClaim.getDefaultInstance();
  long steadyMillis;

  Rewriter(long gateway, long volumeId) {
    this.gateway = gateway;
    this.volumeId = volumeId;
  }

  private PollRewritesResponse pollAll() {
    return SERVICE
        .rewrites()
        .poll(
            PollRewritesRequest.newBuilder()
                .setGateway(gateway)
                .addClaims(claim)
                .setRoom(1000)
                .setSteadyMillis(steadyMillis)
                .build());
  }

  /** The volume's job, if this gateway holds it afterwards. */
  Optional<RewriteJob> poll() {
    Optional<RewriteJob> job =
        pollAll().getJobsList().stream()
            .filter(each -> each.getVolume().getId() == volumeId)
            .findFirst();
    job.ifPresent(held -> {
      claim = held.getClaim();
      setClaimEnd("now() + interval '1 hour'");
    });
    return job;
  }

  RewriteStep claimAndStart() {
    assertThat(poll()).isPresent();
    return advance(AdvanceRewriteRequest.newBuilder());
  }

  RewriteStep advance(AdvanceRewriteRequest.Builder taken) {
    return SERVICE.rewrites().advance(taken.setClaim(claim).build());
  }

  void countDone(long bytes) {
    claim = claim.toBuilder().setDoneBytes(claim.getDoneBytes() + bytes).build();
  }

  void release(String problem) {
    SERVICE
        .rewrites()
        .release(ReleaseRewriteRequest.newBuilder().setClaim(claim).setProblem(problem).build());
  }

  void letClaimExpire() {
    setClaimEnd("now() - interval '1 hour'");
  }

  private void setClaimEnd(String time) {
    SITE.sql()
        .sql("UPDATE rewrites SET claimed_until = " + time + " WHERE volume_id = ?")
        .param(volumeId)
        .update();
  }
}
