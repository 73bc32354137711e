package io.sealgate.gateway.roots;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Metrics;
import io.sealgate.contract.LookupRequest;
import io.sealgate.contract.LookupResult;
import io.sealgate.contract.ReadLeaseRequest;
import io.sealgate.contract.ReadLeaseResponse;
import io.sealgate.engine.UnavailableException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers repeated lookups from memory, with what the service would answer. Thread-safe.
 *
 * <p>Invariant: an entry is served only if it was asked for after its lease was granted, that lease
 * is valid, and this gateway has sent no commit to its key that was undecided at or after the
 * asking. Nobody else can change the bucket until the lease has run out.
 */
public final class RootCache {
  /** The metadata service. */
  public interface Service {
    LookupResult lookup(LookupRequest request) throws UnavailableException;

    /** Fills in the reader. */
    ReadLeaseResponse hold(ReadLeaseRequest.Builder request) throws UnavailableException;
  }

  /** Each may keep a writer waiting now and then, and costs ten transactions a second. */
  private static final int MOST_BUCKETS = 64;

  private static final int ENTRY_BYTES = 400;

  /** What a message takes on the heap, for each byte that it takes on the wire. */
  private static final int EXPANSION = 5;

  private static final Meter.MeterProvider<Counter> LOOKUPS =
      Counter.builder("sealgate.root.lookups")
          .description("Lookups for reads of objects, by where the answer came from")
          .withRegistry(Metrics.globalRegistry);
  private static final Counter FROM_MEMORY = LOOKUPS.withTag("source", "memory");
  private static final Counter FROM_SERVICE = LOOKUPS.withTag("source", "service");

  private record Entry(LookupResult result, ReadLease.@Nullable Tenure tenure, long mark) {}

  /** Says only that the address has been read before. */
  private static final Entry SEEN = new Entry(LookupResult.getDefaultInstance(), null, 0);

  private final Service service;
  private final OwnCommits commits;
  private final LongSupplier turn;
  private final LongSupplier nanos;
  private final AtomicLong nextReturnNanos;
  private final Cache<LookupRequest, Entry> entries;
  private final Cache<String, ReadLease> leases =
      Caffeine.newBuilder().maximumSize(MOST_BUCKETS).executor(Runnable::run).build();

  /** {@code turn} gives what a lookup that is sent now would carry. */
  public RootCache(
      Service service, OwnCommits commits, LongSupplier turn, LongSupplier nanos, long cacheBytes) {
    this.service = service;
    this.commits = commits;
    this.turn = turn;
    this.nanos = nanos;
    nextReturnNanos = new AtomicLong(nanos.getAsLong());
    entries =
        Caffeine.newBuilder()
            .maximumWeight(cacheBytes)
            .<LookupRequest, Entry>weigher((address, entry) ->
                ENTRY_BYTES
                    + 2 * address.getKey().length()
                    + EXPANSION * entry.result().getSerializedSize())
            .executor(Runnable::run)
            .build();
  }

  /** The answer leaves out what a quota has room for. */
  public LookupResult lookup(LookupRequest address) throws UnavailableException {
    Entry known = entries.getIfPresent(address);
    ReadLease lease;
    if (known == null) {
      lease = leases.getIfPresent(address.getVolume());
    } else {
      lease =
          leases.get(
              address.getVolume(), name -> new ReadLease(name, service, nanos, nextReturnNanos));
      lease.countRepeat();
      // Taken first: the entry is then found to be live at this turn, as a new lookup would be.
      long liveAtTurn = turn.getAsLong();
      if (known.tenure() != null
          && commits.isUntouchedSince(address.getKey(), known.mark())
          && known.tenure().isValidAt(nanos.getAsLong())) {
        FROM_MEMORY.increment();
        return foundAt(liveAtTurn, known.result());
      }
    }
    ReadLease.Tenure tenure = lease == null ? null : lease.tenure();
    long mark = commits.mark(address.getKey());
    LookupResult result = service.lookup(address).toBuilder().clearRoomBytes().build();
    FROM_SERVICE.increment();
    if (result.hasVolume()) {
      entries.put(address, tenure == null ? SEEN : new Entry(result, tenure, mark));
    }
    return result;
  }

  private static LookupResult foundAt(long turn, LookupResult result) {
    return result.hasObject()
        ? result.toBuilder().setObject(result.getObject().toBuilder().setTurn(turn)).build()
        : result;
  }
}
