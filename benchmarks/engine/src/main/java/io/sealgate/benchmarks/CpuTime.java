package io.sealgate.benchmarks;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;

/**
 * Processor time of all Java threads, the engine's own among them. It leaves out waiting, other
 * programs, the compiler, the garbage collector, and any thread that ends before the work does.
 */
public final class CpuTime {
  /** What is timed. */
  public interface Work {
    void run() throws IOException;
  }

  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private CpuTime() {}

  public static long nanosOf(Work work) throws IOException {
    Map<Long, Long> before = nanosByThread();
    work.run();
    return nanosByThread().entrySet().stream()
        .mapToLong(thread -> thread.getValue() - before.getOrDefault(thread.getKey(), 0L))
        .sum();
  }

  private static Map<Long, Long> nanosByThread() {
    long[] ids = THREADS.getAllThreadIds();
    long[] nanos = THREADS.getThreadCpuTime(ids);
    Map<Long, Long> alive = new HashMap<>();
    for (int i = 0; i < ids.length; i++) {
      if (nanos[i] >= 0) {
        alive.put(ids[i], nanos[i]);
      }
    }
    return alive;
  }
}
