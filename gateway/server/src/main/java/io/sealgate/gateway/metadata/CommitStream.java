package io.sealgate.gateway.metadata;

import io.grpc.Status;
import io.sealgate.contract.Commit;
import io.sealgate.contract.CommitBatch;
import io.sealgate.contract.CommitOutcome;
import io.sealgate.contract.Refusal;
import io.sealgate.contract.WriterReport;
import io.sealgate.engine.Batcher;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobLedger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * One writer's commits and reports, as numbered batches with one in flight. Thread-safe.
 *
 * <p>Invariant: a blob is reported as settled only in a batch later than any that could commit it.
 * The service refuses a batch once it has seen a later one, so a commit whose reply was lost has
 * been decided, one way or the other, by the time its blobs are offered for freeing.
 */
public final class CommitStream implements AutoCloseable {
  private static final int MAX_BATCH_BYTES = 4 << 20;
  private static final int MAX_BATCH_COMMITS = 1000;

  /** Long enough to ride out a dropped connection, short enough for a prompt 503. */
  private static final Duration RETRY_FOR = Duration.ofSeconds(3);

  private static final Duration RETRY_PAUSE = Duration.ofMillis(200);

  /** Hears of each commit before it is sent, and again once it has landed or never can. */
  public interface Listener {
    void sending(String key);

    void decided(String key);
  }

  private sealed interface Item {}

  private record Change(Commit commit) implements Item {}

  private record Report(WriterReport report) implements Item {}

  private final MetadataClient client;
  private final BlobLedger ledger;
  private final Batcher<Item, CommitOutcome> batcher;
  private final Listener listener;
  private final Set<String> undecidedKeys = new HashSet<>();
  private long lastNumber;
  private long lastAnswered;
  private volatile boolean fenced;

  public CommitStream(MetadataClient client, BlobLedger ledger, Listener listener) {
    this.listener = listener;
    this.client = client;
    this.ledger = ledger;
    this.batcher = new Batcher<>("commits", MAX_BATCH_BYTES, CommitStream::weigh, this::send);
  }

  /** After an exception, each commit may or may not have been applied. */
  public List<CommitOutcome> commit(List<Commit> commits) throws UnavailableException {
    return batcher.callAll(commits.stream().<Item>map(Change::new).toList());
  }

  /** Keeps the writer open, or with {@code last} closes it. For one thread at a time. */
  public void report(boolean last) throws UnavailableException {
    BlobLedger.Report blobs = ledger.report();
    WriterReport.Builder report =
        WriterReport.newBuilder()
            .setNextSequence(blobs.nextSequence())
            .addAllPendingSequences(blobs.pendingSequences())
            .setClose(last);
    blobs.abandoned().forEach(id -> report.addAbandonedBlobs(BlobIds.encode(id)));
    batcher.call(new Report(report.build()));
    ledger.acknowledge(blobs);
  }

  public long writer() {
    return ledger.writer();
  }

  /** Whether the service has closed this writer, which can then never commit again. */
  public boolean isFenced() {
    return fenced;
  }

  @Override
  public void close() {
    batcher.close();
  }

  private static int weigh(Item item) {
    int bytes = item instanceof Change change ? change.commit().getSerializedSize() : 0;
    return Math.max(bytes, MAX_BATCH_BYTES / MAX_BATCH_COMMITS);
  }

  private List<CommitOutcome> send(List<Item> items) throws UnavailableException {
    CommitBatch.Builder batch =
        CommitBatch.newBuilder().setWriter(ledger.writer()).setReader(client.reporterId());
    for (Item item : items) {
      switch (item) {
        case Change change -> batch.addCommits(change.commit());
        case Report report -> batch.setReport(report.report());
      }
    }
    Iterator<CommitOutcome> outcomes = decide(batch).iterator();
    List<CommitOutcome> results = new ArrayList<>(items.size());
    for (Item item : items) {
      results.add(item instanceof Change ? outcomes.next() : CommitOutcome.getDefaultInstance());
    }
    return results;
  }

  /** Takes as many transactions as the service asks for. */
  private List<CommitOutcome> decide(CommitBatch.Builder batch) throws UnavailableException {
    List<Commit> commits = List.copyOf(batch.getCommitsList());
    List<CommitOutcome> decided = new ArrayList<>();
    do {
      sendUntilAnswered(batch.setNumber(++lastNumber).setLastAnswered(lastAnswered).build())
          .stream()
          .takeWhile(outcome -> outcome.getRefusal() != Refusal.BATCH_FULL)
          .forEach(decided::add);
      lastAnswered = lastNumber;
      batch
          .clearReport()
          .clearCommits()
          .addAllCommits(commits.subList(decided.size(), commits.size()));
    } while (batch.getCommitsCount() > 0);
    return decided;
  }

  private List<CommitOutcome> sendUntilAnswered(CommitBatch batch) throws UnavailableException {
    for (Commit commit : batch.getCommitsList()) {
      if (undecidedKeys.add(commit.getKey())) {
        listener.sending(commit.getKey());
      }
    }
    long giveUpAt = System.nanoTime() + RETRY_FOR.toNanos();
    while (true) {
      try {
        List<CommitOutcome> outcomes = client.call(stub -> stub.commit(batch)).getOutcomesList();
        tellAllDecided();
        return outcomes;
      } catch (UnavailableException e) {
        Status.Code code = Status.fromThrowable(e).getCode();
        if (code == Status.Code.FAILED_PRECONDITION) {
          fenced = true;
        }
        if (fenced) {
          tellAllDecided();
        }
        if (code != Status.Code.UNAVAILABLE || System.nanoTime() - giveUpAt >= 0) {
          throw e;
        }
        LockSupport.parkNanos(RETRY_PAUSE.toNanos());
        client.reconnectSoon();
      }
    }
  }

  private void tellAllDecided() {
    undecidedKeys.forEach(listener::decided);
    undecidedKeys.clear();
  }
}
