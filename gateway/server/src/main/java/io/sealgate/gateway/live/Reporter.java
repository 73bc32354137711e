package io.sealgate.gateway.live;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sealgate.contract.ReportingGrpc;
import io.sealgate.contract.SyncCall;
import io.sealgate.contract.WatchRequest;
import io.sealgate.contract.WatchResponse;
import io.sealgate.contract.Workload;
import io.sealgate.contract.WorkloadReport;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.access.Credentials;
import io.sealgate.gateway.metadata.MetadataClient;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reports the live volumes' workloads, and answers the metadata service's calls to catch up.
 *
 * <p>Invariant: the meters are not drained while a report is unanswered. So during an outage they
 * go on adding up in constant space, and the report that is repeated never changes.
 */
public final class Reporter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);
  private static final Duration RETRY_PAUSE = Duration.ofMillis(250);
  private static final Duration LAST_REPORT_PATIENCE = Duration.ofSeconds(3);
  private static final int VOLUMES_PER_REPORT = 500;

  /** A second less than the service waits for an answer. */
  private static final Duration CATCH_UP_PATIENCE = Duration.ofSeconds(4);

  private static final Duration CHANGES_PATIENCE = Duration.ofSeconds(3);

  private final long id;
  private final Credentials credentials;
  private final MetadataClient client;
  private final LiveVolumes volumes;
  private final CatchUps catchUps;
  private final Queue<WorkloadReport> unanswered = new ArrayDeque<>();
  private final Thread thread;
  private final AtomicBoolean statusWanted = new AtomicBoolean();
  private volatile boolean closed;
  private long lastNumber;

  private Reporter(MetadataClient client, LiveVolumes volumes, Credentials credentials) {
    this.id = client.reporterId();
    this.credentials = credentials;
    this.client = client;
    this.volumes = volumes;
    this.catchUps = new CatchUps(volumes, CATCH_UP_PATIENCE);
    this.thread = Thread.ofPlatform().name("reporting workloads").daemon().unstarted(this::repeat);
  }

  /** Returns once the service knows to call on this gateway, however long that takes. */
  public static Reporter start(MetadataClient client, LiveVolumes volumes, Credentials credentials)
      throws InterruptedException {
    Reporter reporter = new Reporter(client, volumes, credentials);
    reporter.retryUntilDone(() -> reporter.watch(/* withoutWaiting= */ true));
    reporter.thread.start();
    return reporter;
  }

  /** Whether the service has asked for the gateway's status since this was last called. */
  public boolean takeStatusWanted() {
    return statusWanted.getAndSet(false);
  }

  private interface Step {
    void run() throws UnavailableException;
  }

  private void repeat() {
    try {
      while (!closed) {
        retryUntilDone(this::round);
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private void retryUntilDone(Step step) throws InterruptedException {
    for (boolean first = true; !closed; first = false) {
      try {
        step.run();
        return;
      } catch (UnavailableException | RuntimeException e) {
        if (first && !closed) {
          LOG.warn(
              "Workloads are kept for a later report: {}",
              e.getMessage(),
              e instanceof RuntimeException ? e : null);
        }
      }
      Thread.sleep(RETRY_PAUSE);
      client.reconnectSoon();
    }
  }

  private void round() throws UnavailableException {
    sendUnanswered();
    long askedNanos = System.nanoTime();
    WatchResponse news = watch(/* withoutWaiting= */ false);
    news.getVolumesList().forEach(volume -> volumes.use(volume).close());
    news.getDeletedVolumeIdsList().forEach(volumes::forgetDeleted);
    volumes.confirm(askedNanos);
    if (news.getStatusWanted()) {
      statusWanted.set(true);
    }
    enqueue(WorkloadReport.newBuilder().putAllAnswers(answer(news.getCallsList())));
    sendUnanswered();
  }

  private Map<Long, Boolean> answer(List<SyncCall> calls) {
    Map<Long, Boolean> answers = new HashMap<>();
    List<SyncCall> drops = calls.stream().filter(SyncCall::getDropCredentials).toList();
    if (!drops.isEmpty()) {
      boolean quiet = credentials.dropAll(CHANGES_PATIENCE);
      drops.forEach(call -> answers.put(call.getId(), quiet));
    }
    answers.putAll(catchUps.answer(calls.stream().filter(SyncCall::hasVolumeId).toList()));
    return answers;
  }

  private WatchResponse watch(boolean withoutWaiting) throws UnavailableException {
    WatchRequest request =
        WatchRequest.newBuilder()
            .setReporter(id)
            .putAllRevisions(volumes.revisions())
            .setWithoutWaiting(withoutWaiting)
            .build();
    return client.call(ReportingGrpc::newBlockingStub, stub -> stub.watch(request));
  }

  /** Drains the meters. What {@code ending} says goes with the last of their workloads. */
  private void enqueue(WorkloadReport.Builder ending) {
    for (Map.Entry<Long, Workload> entry : volumes.drain(System.nanoTime()).entrySet()) {
      if (ending.getWorkloadsCount() == VOLUMES_PER_REPORT) {
        number(WorkloadReport.newBuilder().putAllWorkloads(ending.getWorkloadsMap()));
        ending.clearWorkloads();
      }
      ending.putWorkloads(entry.getKey(), entry.getValue());
    }
    ending.addAllUsedAccessKeyIds(credentials.takeUsedKeyIds());
    if (!ending.build().equals(WorkloadReport.getDefaultInstance())) {
      number(ending);
    }
  }

  private void number(WorkloadReport.Builder report) {
    unanswered.add(report.setReporter(id).setNumber(++lastNumber).build());
  }

  private void sendUnanswered() throws UnavailableException {
    while (!unanswered.isEmpty()) {
      WorkloadReport report = unanswered.element();
      client.call(
          ReportingGrpc::newBlockingStub,
          stub -> (closed ? stub.withDeadlineAfter(LAST_REPORT_PATIENCE) : stub).report(report));
      unanswered.remove();
    }
  }

  /** Sends the last report. Call it once clients are no longer served. */
  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    Uninterruptibles.joinUninterruptibly(thread);
    try {
      enqueue(WorkloadReport.newBuilder().setLast(true));
      sendUnanswered();
    } catch (UnavailableException e) {
      LOG.warn("The latest statistics are lost: {}", e.getMessage());
    }
  }
}
