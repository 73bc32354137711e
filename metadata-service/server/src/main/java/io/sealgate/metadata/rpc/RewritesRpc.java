package io.sealgate.metadata.rpc;

import io.grpc.stub.StreamObserver;
import io.sealgate.contract.AdvanceRewriteRequest;
import io.sealgate.contract.PollRewritesRequest;
import io.sealgate.contract.PollRewritesResponse;
import io.sealgate.contract.ReleaseRewriteRequest;
import io.sealgate.contract.ReleaseRewriteResponse;
import io.sealgate.contract.RewriteStep;
import io.sealgate.contract.RewritesGrpc;
import io.sealgate.metadata.rewrites.RewriteClaims;
import io.sealgate.metadata.rewrites.RewriteSteps;
import org.springframework.stereotype.Component;

/** Routes the calls about rewrites. */
@Component
final class RewritesRpc extends RewritesGrpc.RewritesImplBase {
  private final Replies replies;
  private final RewriteClaims claims;
  private final RewriteSteps steps;

  RewritesRpc(Replies replies, RewriteClaims claims, RewriteSteps steps) {
    this.replies = replies;
    this.claims = claims;
    this.steps = steps;
  }

  @Override
  public void poll(PollRewritesRequest request, StreamObserver<PollRewritesResponse> reply) {
    replies.send(reply, () -> claims.poll(request));
  }

  @Override
  public void advance(AdvanceRewriteRequest request, StreamObserver<RewriteStep> reply) {
    replies.send(reply, () -> steps.advance(request));
  }

  @Override
  public void release(ReleaseRewriteRequest request, StreamObserver<ReleaseRewriteResponse> reply) {
    replies.send(
        reply,
        () -> {
          claims.release(request);
          return ReleaseRewriteResponse.getDefaultInstance();
        });
  }
}
