package io.sealgate.simulation.agent;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sealgate.backends.Backends;
import io.sealgate.engine.blob.Backend;
import io.sealgate.simulation.deployment.Service;
import io.sealgate.simulation.faults.Disk;
import io.sealgate.simulation.machine.Scheduler;
import io.sealgate.simulation.machine.ThreadPerTask;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/** What the gateway's code gets when it asks for the time, a wait, a thread or a backend. */
public final class StandIns {
  private static final Duration POLL = Duration.ofMillis(20);

  private StandIns() {}

  @StandsFor(System.class)
  public static long nanoTime() {
    return Scheduler.current().nanos();
  }

  @StandsFor(Instant.class)
  public static Instant now() {
    return Service.FIRST_INSTANT.plusNanos(nanoTime());
  }

  @StandsFor(Thread.class)
  public static void sleep(Duration time) throws InterruptedException {
    long startNanos = nanoTime();
    while (!Thread.interrupted()) {
      long leftNanos = time.toNanos() - (nanoTime() - startNanos);
      if (leftNanos <= 0) {
        return;
      }
      parkNanos(leftNanos);
    }
    throw new InterruptedException();
  }

  @StandsFor(Thread.class)
  public static boolean join(Thread thread, Duration patience) {
    return poll(() -> !thread.isAlive(), patience.toNanos());
  }

  @StandsFor(Uninterruptibles.class)
  public static void sleepUninterruptibly(Duration time) {
    Scheduler.current().sleep(time);
  }

  @StandsFor(LockSupport.class)
  public static void parkNanos(long nanos) {
    Scheduler.current().park(nanos);
  }

  @StandsFor({Lock.class, ReentrantLock.class})
  public static boolean tryLock(Lock lock, long timeout, TimeUnit unit) {
    return poll(lock::tryLock, unit.toNanos(timeout));
  }

  private static boolean poll(BooleanSupplier done, long patienceNanos) {
    long startNanos = nanoTime();
    while (!done.getAsBoolean()) {
      if (nanoTime() - startNanos >= patienceNanos) {
        return false;
      }
      Scheduler.current().sleep(POLL);
    }
    return true;
  }

  @StandsFor(CompletableFuture.class)
  public static <T> CompletableFuture<T> completeOnTimeout(
      CompletableFuture<T> future, T value, long timeout, TimeUnit unit) {
    Scheduler.current()
        .after(Duration.ofNanos(unit.toNanos(timeout)), () -> future.complete(value));
    return future;
  }

  public static void enterMonitor(Object object) {
    Scheduler.current().monitors().enter(object);
  }

  public static void exitMonitor(Object object) {
    Scheduler.current().monitors().exit(object);
  }

  @StandsFor(TimeUnit.class)
  public static void timedWait(TimeUnit unit, Object object, long timeout)
      throws InterruptedException {
    Scheduler.current().monitors().await(object, unit.toNanos(timeout));
  }

  @StandsFor(Object.class)
  public static void notifyAll(Object object) {
    Scheduler.current().monitors().wakeAll(object);
  }

  @StandsFor(Thread.Builder.OfPlatform.class)
  public static Thread unstarted(Thread.Builder.OfPlatform builder, Runnable work) {
    return Scheduler.current().newThread(Scheduler.current().runningNode(), work);
  }

  @StandsFor(Thread.Builder.OfPlatform.class)
  public static Thread start(Thread.Builder.OfPlatform builder, Runnable work) {
    Thread thread = unstarted(builder, work);
    thread.start();
    return thread;
  }

  @StandsFor(Executors.class)
  public static ExecutorService newCachedThreadPool(ThreadFactory threads) {
    return new ThreadPerTask();
  }

  @StandsFor(Executors.class)
  public static ExecutorService newFixedThreadPool(int size, ThreadFactory threads) {
    return new ThreadPerTask();
  }

  @StandsFor(Executors.class)
  public static ExecutorService newVirtualThreadPerTaskExecutor() {
    return new ThreadPerTask();
  }

  @StandsFor(Caffeine.class)
  public static Caffeine<Object, Object> newBuilder() {
    return Caffeine.newBuilder().ticker(StandIns::nanoTime).executor(Runnable::run);
  }

  /** It has one already. */
  @StandsFor(Caffeine.class)
  public static <K, V> Caffeine<K, V> executor(Caffeine<K, V> cache, Executor executor) {
    return cache;
  }

  @StandsFor(Backends.class)
  public static Backend open(String url, Map<String, String> environment) {
    return Disk.at(url).connect();
  }

  /** Comes before a call that would escape the scheduler. */
  public static void refuse(String call) {
    Scheduler.current().fail(new IllegalStateException(call + " needs a method in StandIns"));
  }
}
