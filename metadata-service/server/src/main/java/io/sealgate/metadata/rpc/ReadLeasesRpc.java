package io.sealgate.metadata.rpc;

import io.grpc.stub.StreamObserver;
import io.sealgate.contract.ReadLeaseRequest;
import io.sealgate.contract.ReadLeaseResponse;
import io.sealgate.contract.ReadLeasesGrpc;
import io.sealgate.metadata.objects.ReadLeases;
import org.springframework.stereotype.Component;

/** Lets gateways hold read leases. */
@Component
final class ReadLeasesRpc extends ReadLeasesGrpc.ReadLeasesImplBase {
  private final Replies replies;
  private final ReadLeases leases;

  ReadLeasesRpc(Replies replies, ReadLeases leases) {
    this.replies = replies;
    this.leases = leases;
  }

  @Override
  public void hold(ReadLeaseRequest request, StreamObserver<ReadLeaseResponse> reply) {
    replies.send(reply, () -> leases.hold(request));
  }
}
