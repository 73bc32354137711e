package io.sealgate.gateway.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sealgate.contract.GetCredentialRequest;
import io.sealgate.contract.GetCredentialResponse;
import io.sealgate.contract.User;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.metadata.MetadataClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** The credentials that this gateway holds, each on a short lease from the service. Thread-safe. */
public final class Credentials {
  /** Stands for whoever signs nothing. Their user has no name. */
  public static final String ANONYMOUS = "";

  /** With a lease like any other, so that their long requests are judged again too. */
  private static final GetCredentialResponse NOBODY =
      GetCredentialResponse.newBuilder()
          .setUser(User.getDefaultInstance())
          .setValidMillis(5_000)
          .build();

  private static final Duration DRAIN_POLL = Duration.ofMillis(2);

  /** The metadata service. */
  public interface Source {
    GetCredentialResponse ask(String accessKeyId) throws UnavailableException;
  }

  private final Source source;
  private final LongSupplier nanos;
  // This expiry only frees memory. Each credential knows when its own lease is over.
  private final Cache<String, Credential> held =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterWrite(Duration.ofMinutes(1)).build();
  private final Set<String> usedKeyIds = ConcurrentHashMap.newKeySet();
  private final List<Term> draining = new ArrayList<>();
  private volatile Term term = new Term();

  public Credentials(Source source, LongSupplier nanos) {
    this.source = source;
    this.nanos = nanos;
  }

  public static Credentials from(MetadataClient client) {
    return new Credentials(
        id ->
            client.call(stub ->
                stub.getCredential(
                    GetCredentialRequest.newBuilder()
                        .setAccessKeyId(id)
                        .setReporter(client.reporterId())
                        .build())),
        System::nanoTime);
  }

  /** An answer that was slow to come may no longer be current. */
  public Optional<Credential> find(String accessKeyId) throws UnavailableException {
    Credential credential = held.getIfPresent(accessKeyId);
    if (credential != null && credential.isCurrent()) {
      return Optional.of(credential);
    }
    // Both are taken first, since an answer that is on its way may predate a revoke.
    Term askedIn = term;
    long askedNanos = nanos.getAsLong();
    GetCredentialResponse answer = accessKeyId.equals(ANONYMOUS) ? NOBODY : source.ask(accessKeyId);
    if (!answer.hasUser()) {
      held.invalidate(accessKeyId);
      return Optional.empty();
    }
    long leaseNanos = TimeUnit.MILLISECONDS.toNanos(answer.getValidMillis());
    credential =
        new Credential(
            answer,
            askedIn,
            () -> nanos.getAsLong() - askedNanos < leaseNanos,
            () -> usedKeyIds.add(accessKeyId));
    held.put(accessKeyId, credential);
    return Optional.of(credential);
  }

  /**
   * Ends every credential at once, then waits for the changes that they allowed.
   *
   * @return false if some of those are still under way
   */
  public synchronized boolean dropAll(Duration patience) {
    Term old = term;
    term = new Term();
    old.end();
    draining.add(old);
    long startNanos = System.nanoTime();
    while (true) {
      draining.removeIf(Term::isQuiet);
      if (draining.isEmpty() || System.nanoTime() - startNanos >= patience.toNanos()) {
        return draining.isEmpty();
      }
      Uninterruptibles.sleepUninterruptibly(DRAIN_POLL);
    }
  }

  /** The keys that were used since the last call. A busy key is named once for each lease. */
  public List<String> takeUsedKeyIds() {
    List<String> taken = List.copyOf(usedKeyIds);
    taken.forEach(usedKeyIds::remove);
    return taken;
  }
}
