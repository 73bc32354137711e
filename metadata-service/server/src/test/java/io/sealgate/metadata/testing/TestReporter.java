package io.sealgate.metadata.testing;

import static org.awaitility.Awaitility.await;

import io.sealgate.contract.Requests;
import io.sealgate.contract.WatchRequest;
import io.sealgate.contract.WatchResponse;
import io.sealgate.contract.Workload;
import io.sealgate.contract.WorkloadReport;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A gateway's end of the reporting calls. It is called on from its first call until it is closed.
 */
public final class TestReporter implements AutoCloseable {
  private static final AtomicLong IDS = new AtomicLong();

  public final long id = IDS.incrementAndGet();
  private final RunningService service;
  private long number;

  public TestReporter(RunningService service) {
    this.service = service;
    look(Map.of());
  }

  /** For a gateway that is not called on, and so holds up nobody. */
  public static void reportOnce(RunningService service, long volumeId, Workload workload) {
    try (TestReporter reporter = new TestReporter(service)) {
      reporter.send(reporter.next().putWorkloads(volumeId, workload));
    }
  }

  public static Workload reads(long count) {
    return Workload.newBuilder().setReads(Requests.newBuilder().setCount(count)).build();
  }

  public WatchResponse look(Map<Long, Long> revisions) {
    return service
        .reporting()
        .watch(watch().putAllRevisions(revisions).setWithoutWaiting(true).build());
  }

  public WatchResponse awaitCall() {
    return await()
        .atMost(Duration.ofMinutes(1))
        .pollDelay(Duration.ZERO)
        .until(() -> service.reporting().watch(watch().build()), news -> news.getCallsCount() > 0);
  }

  public WorkloadReport.Builder next() {
    return WorkloadReport.newBuilder().setReporter(id).setNumber(++number);
  }

  public void send(WorkloadReport.Builder report) {
    service.reporting().report(report.build());
  }

  private WatchRequest.Builder watch() {
    return WatchRequest.newBuilder().setReporter(id);
  }

  @Override
  public void close() {
    send(next().setLast(true));
  }
}
