package io.sealgate.metadata.rpc;

import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallExecutorSupplier;
import io.sealgate.contract.BlockVolumesGrpc;
import io.sealgate.contract.MetadataGrpc;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The threads on which calls wait for PostgreSQL. gRPC hands a call to its executor once for the
 * headers and again for the message. Those for which clients wait are therefore read on the event
 * loop, and handed over once by {@link Replies#sendLater}.
 */
@Component
final class CallThreads implements ServerCallExecutorSupplier, AutoCloseable {
  private static final Set<String> ON_THE_LOOP =
      Set.of(
          BlockVolumesGrpc.getMoveRootMethod().getFullMethodName(),
          MetadataGrpc.getCommitMethod().getFullMethodName(),
          MetadataGrpc.getLookupMethod().getFullMethodName());

  private final ExecutorService pool =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("rpc-", 0).factory());

  /** Null leaves the call on the event loop. */
  @Override
  public <Q, R> @Nullable Executor getExecutor(ServerCall<Q, R> call, Metadata headers) {
    return ON_THE_LOOP.contains(call.getMethodDescriptor().getFullMethodName()) ? null : pool;
  }

  void execute(Runnable work) {
    pool.execute(work);
  }

  @Override
  public void close() {
    pool.shutdown();
  }
}
