package io.sealgate.engine.object;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Calls to a backend that run beside the transfer that they are for. */
final class Background {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("backend-call").daemon().factory());

  private Background() {}

  static <T> CompletableFuture<T> start(Callable<T> call) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return call.call();
          } catch (Exception e) {
            throw new CompletionException(e);
          }
        },
        THREADS);
  }

  /** Throws what the call threw. Its own time-outs bound the wait. */
  static <T, E extends Exception> T await(CompletableFuture<T> call, Class<E> failure) throws E {
    try {
      return call.join();
    } catch (CompletionException e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, failure);
      Throwables.throwIfUnchecked(cause);
      throw e;
    }
  }
}
