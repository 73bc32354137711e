package io.sealgate.metadata.rpc;

import io.grpc.stub.StreamObserver;
import io.sealgate.contract.AppendTraceResponse;
import io.sealgate.contract.TraceChunk;
import io.sealgate.contract.TracesGrpc;
import io.sealgate.metadata.traces.TraceChunks;
import org.springframework.stereotype.Component;

/** Takes the rows that gateways record. */
@Component
final class TracesRpc extends TracesGrpc.TracesImplBase {
  private final Replies replies;
  private final TraceChunks chunks;

  TracesRpc(Replies replies, TraceChunks chunks) {
    this.replies = replies;
    this.chunks = chunks;
  }

  @Override
  public void append(TraceChunk chunk, StreamObserver<AppendTraceResponse> reply) {
    replies.send(
        reply,
        () -> {
          chunks.append(chunk);
          return AppendTraceResponse.getDefaultInstance();
        });
  }
}
