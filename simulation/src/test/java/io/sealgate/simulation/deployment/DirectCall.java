package io.sealgate.simulation.deployment;

import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerMethodDefinition;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Hands a request to the service's own handler, with no socket between. */
final class DirectCall<Q, R> extends ServerCall<Q, R> {
  private final MethodDescriptor<Q, R> method;
  private final CompletableFuture<Answer> answer = new CompletableFuture<>();
  private final List<R> messages = new ArrayList<>();

  private DirectCall(MethodDescriptor<Q, R> method) {
    this.method = method;
  }

  @SuppressWarnings("unchecked") // The gateway's stub made the request for this method.
  static <Q, R> Answer make(ServerMethodDefinition<Q, R> definition, Object request) {
    DirectCall<Q, R> call = new DirectCall<>(definition.getMethodDescriptor());
    ServerCall.Listener<Q> handler =
        definition.getServerCallHandler().startCall(call, new Metadata());
    handler.onMessage((Q) request);
    handler.onHalfClose();
    return call.answer.join();
  }

  @Override
  public void request(int count) {}

  @Override
  public void sendHeaders(Metadata headers) {}

  @Override
  public void sendMessage(R reply) {
    messages.add(reply);
  }

  @Override
  public void close(Status status, Metadata trailers) {
    answer.complete(new Answer(status, messages));
  }

  @Override
  public boolean isCancelled() {
    return false;
  }

  @Override
  public MethodDescriptor<Q, R> getMethodDescriptor() {
    return method;
  }
}
