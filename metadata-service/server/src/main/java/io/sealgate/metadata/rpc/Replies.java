package io.sealgate.metadata.rpc;

import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.sealgate.metadata.database.Outages;
import io.sealgate.metadata.errors.RequestException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Answers a call with a result, or with the gRPC status of its failure. */
@Component
final class Replies {
  private static final Logger log = LoggerFactory.getLogger(Replies.class);

  private final Outages outages;
  private final CallThreads threads;

  Replies(Outages outages, CallThreads threads) {
    this.threads = threads;
    this.outages = outages;
  }

  <T> void send(StreamObserver<T> reply, Supplier<T> work) {
    T result;
    try {
      result = work.get();
    } catch (RuntimeException e) {
      reply.onError(status(e).asException());
      return;
    }
    reply.onNext(result);
    reply.onCompleted();
  }

  /** For a call that {@link CallThreads} leaves on the event loop. */
  <T> void sendLater(StreamObserver<T> reply, Supplier<T> work) {
    // Without a handler, answering a cancelled call would throw in the pool's thread.
    ((ServerCallStreamObserver<T>) reply).setOnCancelHandler(() -> {});
    threads.execute(() -> send(reply, work));
  }

  /** For work that sends its results itself. */
  void stream(StreamObserver<?> reply, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      reply.onError(status(e).asException());
      return;
    }
    reply.onCompleted();
  }

  private Status status(RuntimeException failure) {
    if (failure instanceof RequestException declined) {
      Status status =
          switch (declined.reason()) {
            case INVALID -> Status.INVALID_ARGUMENT;
            case UNAUTHENTICATED -> Status.UNAUTHENTICATED;
            case FORBIDDEN -> Status.PERMISSION_DENIED;
            case THROTTLED -> Status.RESOURCE_EXHAUSTED;
            case NOT_FOUND -> Status.NOT_FOUND;
            case CONFLICT -> Status.FAILED_PRECONDITION;
            case SUPERSEDED -> Status.ABORTED;
            case UNAVAILABLE -> Status.UNAVAILABLE;
            case GATEWAY_FAILED -> Status.INTERNAL;
          };
      return status.withDescription(declined.sentence());
    }
    if (outages.explain(failure)) {
      return Status.UNAVAILABLE.withDescription(Outages.SENTENCE);
    }
    log.error("A gateway's call failed", failure);
    return Status.INTERNAL.withDescription("The metadata service failed; its log has the cause.");
  }
}
