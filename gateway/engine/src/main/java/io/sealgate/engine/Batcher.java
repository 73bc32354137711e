package io.sealgate.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToIntFunction;

/**
 * Turns many callers' requests into few calls, with no timer: one call is in flight, and all that
 * waits when it returns goes into the next.
 *
 * <p>A caller returns only once its request has been handled or can no longer be, so it never has
 * to wonder whether the request is still to come. The queue is bounded by the number of callers.
 * When a call finds its target unavailable, all that waits fails with it, so that nobody sits
 * through one time-out after another.
 */
public final class Batcher<I, O> implements AutoCloseable {
  /** Called by one thread. Returns one result for each request, in order, in bounded time. */
  public interface Handler<I, O> {
    List<O> handle(List<I> requests) throws UnavailableException;
  }

  private record Waiting<I, O>(I request, CompletableFuture<O> result) {}

  private final ConcurrentLinkedQueue<Waiting<I, O>> queue = new ConcurrentLinkedQueue<>();
  private final Handler<I, O> handler;
  private final ToIntFunction<I> weigher;
  private final int maxWeight;
  private final Thread dispatcher;
  private volatile boolean closed;

  /** A batch weighs at most {@code maxWeight}, unless it is a single request. */
  public Batcher(String name, int maxWeight, ToIntFunction<I> weigher, Handler<I, O> handler) {
    this.handler = handler;
    this.weigher = weigher;
    this.maxWeight = maxWeight;
    this.dispatcher = Thread.ofPlatform().name(name).daemon().unstarted(this::dispatch);
    dispatcher.start();
  }

  public O call(I request) throws UnavailableException {
    return callAll(List.of(request)).getFirst();
  }

  /** The requests keep their order, but may be spread over several batches. */
  public List<O> callAll(List<I> requests) throws UnavailableException {
    List<CompletableFuture<O>> futures = new ArrayList<>(requests.size());
    for (I request : requests) {
      CompletableFuture<O> result = new CompletableFuture<>();
      futures.add(result);
      queue.add(new Waiting<>(request, result));
    }
    if (closed) {
      failWaiting(stopping());
    }
    LockSupport.unpark(dispatcher);
    try {
      CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0])).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof UnavailableException cause) {
        throw new UnavailableException(String.valueOf(cause.getMessage()), cause);
      }
      throw e;
    }
    List<O> results = new ArrayList<>(futures.size());
    futures.forEach(future -> results.add(future.join()));
    return results;
  }

  /** Lets the call in flight finish, and fails the rest. */
  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(dispatcher);
  }

  private void dispatch() {
    while (!closed) {
      List<Waiting<I, O>> batch = takeBatch();
      if (batch.isEmpty()) {
        LockSupport.park(this);
      } else {
        handle(batch);
      }
    }
    failWaiting(stopping());
  }

  private List<Waiting<I, O>> takeBatch() {
    List<Waiting<I, O>> batch = new ArrayList<>();
    long weight = 0;
    for (Waiting<I, O> next = queue.peek(); next != null; next = queue.peek()) {
      weight += weigher.applyAsInt(next.request());
      if (weight > maxWeight && !batch.isEmpty()) {
        break;
      }
      // Only close() makes another thread take from the queue.
      Waiting<I, O> taken = queue.poll();
      if (taken != null) {
        batch.add(taken);
      }
    }
    return batch;
  }

  private void handle(List<Waiting<I, O>> batch) {
    try {
      List<I> requests = new ArrayList<>(batch.size());
      batch.forEach(waiting -> requests.add(waiting.request()));
      List<O> results = handler.handle(requests);
      if (results.size() != batch.size()) {
        throw new IllegalStateException(results.size() + " results for " + batch.size());
      }
      for (int i = 0; i < batch.size(); i++) {
        batch.get(i).result().complete(results.get(i));
      }
    } catch (UnavailableException e) {
      failWaiting(e);
      batch.forEach(waiting -> waiting.result().completeExceptionally(e));
    } catch (RuntimeException | Error e) {
      batch.forEach(waiting -> waiting.result().completeExceptionally(e));
    }
  }

  private void failWaiting(UnavailableException failure) {
    for (Waiting<I, O> next = queue.poll(); next != null; next = queue.poll()) {
      next.result().completeExceptionally(failure);
    }
  }

  private static UnavailableException stopping() {
    return new UnavailableException("the gateway is stopping or reconnecting");
  }
}
