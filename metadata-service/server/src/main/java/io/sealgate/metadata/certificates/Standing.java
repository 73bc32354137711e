package io.sealgate.metadata.certificates;

import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Which issued certificates are in force, as this replica last saw it. It answers without waiting,
 * since some calls run on an event loop; so what it knows is a lease, which a revoke waits out.
 */
@Component
public final class Standing {
  /** What to do with a call. */
  public enum Verdict {
    ACCEPTED,
    REFUSED,
    NOT_KNOWN_YET
  }

  private record View(long askedNanos, Map<String, Boolean> inForce) {}

  static final Duration LEASE = Duration.ofSeconds(5);

  private static final Logger log = LoggerFactory.getLogger(Standing.class);
  private static final Duration FRESH = Duration.ofSeconds(1);

  private final JdbcClient jdbc;
  private final AtomicBoolean refreshing = new AtomicBoolean();
  private volatile View view = new View(System.nanoTime() - LEASE.toNanos(), Map.of());

  Standing(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  static String serialOf(X509Certificate certificate) {
    return certificate.getSerialNumber().toString(16);
  }

  public Verdict of(X509Certificate peer) {
    View seen = view;
    long ageNanos = System.nanoTime() - seen.askedNanos();
    Boolean inForce = seen.inForce().get(serialOf(peer));
    if (inForce == null || ageNanos > FRESH.toNanos()) {
      refreshSoon();
    }
    if (inForce != null && !inForce) {
      return Verdict.REFUSED;
    }
    return inForce == null || ageNanos >= LEASE.toNanos()
        ? Verdict.NOT_KNOWN_YET
        : Verdict.ACCEPTED;
  }

  private void refreshSoon() {
    if (refreshing.compareAndSet(false, true)) {
      Thread.ofPlatform().name("certificates").daemon().start(this::refresh);
    }
  }

  private void refresh() {
    try {
      long askedNanos = System.nanoTime();
      Map<String, Boolean> inForce = new HashMap<>();
      jdbc.sql("SELECT serial, revoked_at IS NULL AND expires_at > now() FROM gateway_certificates")
          .query(row -> {
            inForce.put(row.getString(1), row.getBoolean(2));
          });
      view = new View(askedNanos, inForce);
    } catch (DataAccessException e) {
      log.debug("Gateways with issued certificates wait for PostgreSQL", e);
    } finally {
      refreshing.set(false);
    }
  }
}
