package io.sealgate.gateway.s3;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.Timer;
import io.sealgate.gateway.http.Exchange;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts each request and, if asked, logs it. It tells of no bucket, key or user. */
record RequestLog(boolean logsEach) {
  private static final Logger LOG = LoggerFactory.getLogger(RequestLog.class);
  private static final Meter.MeterProvider<Timer> REQUESTS =
      Timer.builder("sealgate.s3.requests")
          .description("S3 requests, by operation and HTTP status")
          .withRegistry(Metrics.globalRegistry);
  private static final Counter RECEIVED = bytes("received");
  private static final Counter SENT = bytes("sent");

  private static final Map<Series, Timer> TIMERS = new ConcurrentHashMap<>();

  private record Series(@Nullable Operation operation, int status) {
    String name() {
      return operation == null ? "unknown" : operation.name().toLowerCase(Locale.ROOT);
    }

    String outcome() {
      return status == 0 ? "aborted" : Integer.toString(status);
    }

    Timer timer() {
      return TIMERS.computeIfAbsent(
          this, key -> REQUESTS.withTags("operation", key.name(), "status", key.outcome()));
    }
  }

  private static Counter bytes(String direction) {
    return Counter.builder("sealgate.s3.bytes")
        .description("Bodies of S3 requests that succeeded, and of their replies")
        .tag("direction", direction)
        .register(Metrics.globalRegistry);
  }

  /** The operation is null if the request was refused before that was known. */
  void ended(Exchange exchange, @Nullable Operation operation, String requestId, long startNanos) {
    Duration took = Duration.ofNanos(System.nanoTime() - startNanos);
    Series series = new Series(operation, exchange.sentStatus());
    series.timer().record(took);
    if (exchange.sentStatus() / 100 == 2) {
      RECEIVED.increment((double) Math.max(0, exchange.contentLengthBytes()));
      SENT.increment((double) exchange.sentBytes());
    }
    if (logsEach) {
      LOG.info(
          "Request {}: {} {} in {} ms",
          requestId,
          series.name(),
          series.outcome(),
          took.toMillis());
    }
  }

  /** For one that never reached a thread. */
  static void refused(int status) {
    new Series(null, status).timer().record(Duration.ZERO);
  }
}
