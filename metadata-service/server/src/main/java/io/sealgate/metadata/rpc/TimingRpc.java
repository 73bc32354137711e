package io.sealgate.metadata.rpc;

import io.grpc.stub.StreamObserver;
import io.sealgate.contract.ExchangeCostsRequest;
import io.sealgate.contract.ExchangeCostsResponse;
import io.sealgate.contract.TimingGrpc;
import io.sealgate.metadata.advice.GatewayCosts;
import org.springframework.stereotype.Component;

/** Routes gateways' costs to the advisor. */
@Component
final class TimingRpc extends TimingGrpc.TimingImplBase {
  private final Replies replies;
  private final GatewayCosts costs;

  TimingRpc(Replies replies, GatewayCosts costs) {
    this.replies = replies;
    this.costs = costs;
  }

  @Override
  public void exchangeCosts(
      ExchangeCostsRequest request, StreamObserver<ExchangeCostsResponse> reply) {
    replies.send(reply, () -> costs.exchange(request));
  }
}
