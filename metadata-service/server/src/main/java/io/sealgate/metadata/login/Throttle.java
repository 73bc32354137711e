package io.sealgate.metadata.login;

import com.google.common.net.InetAddresses;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import java.time.Duration;
import java.util.HexFormat;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Limits guesses at passwords, by name and by address, across all replicas. An attempt is charged
 * before it is checked, so that guesses sent together count too, and is refunded if it was right.
 */
@Component
final class Throttle {
  /** Allows {@code burst} attempts at once, and then one more for each interval. */
  private record Bucket(String source, int burst, Duration interval) {}

  private static final int IPV6_NETWORK_BYTES = 8;
  private static final int STRANGERS_BUCKETS = 1 << 16;

  private static final String CHARGE =
      """
      INSERT INTO login_attempts AS old (source, clear_at)
      VALUES (:source, now() + :seconds * interval '1 second')
      ON CONFLICT (source) DO UPDATE SET
        clear_at = greatest(old.clear_at, now()) + :seconds * interval '1 second'
      RETURNING ceil(extract(epoch FROM clear_at - clock_timestamp()))::bigint
      """;

  private static final String FORGET =
      """
      DELETE FROM login_attempts WHERE source = ANY (ARRAY (
        SELECT source FROM login_attempts WHERE clear_at < now() LIMIT 100 FOR UPDATE SKIP LOCKED))
      """;

  private final JdbcClient jdbc;
  private final Transactions transactions;

  Throttle(JdbcClient jdbc, Transactions transactions) {
    this.jdbc = jdbc;
    this.transactions = transactions;
  }

  /** Declines the request, and charges nothing, if the name or the address has had its share. */
  void charge(String name, boolean known, String address) {
    jdbc.sql(FORGET).update();
    transactions.perform(() -> {
      charge(ofAddress(address));
      // What is no user's name may be a password typed in the wrong place, so it is not stored.
      charge(
          ofName(
              known
                  ? "user:" + name
                  : "stranger:" + Math.floorMod(name.hashCode(), STRANGERS_BUCKETS)));
    });
  }

  /** For an attempt that was right. */
  void refund(String user, String address) {
    Bucket bucket = ofAddress(address);
    jdbc.sql(
            "UPDATE login_attempts SET clear_at = clear_at - ? * interval '1 second' WHERE source = ?")
        .params(bucket.interval().toSeconds(), bucket.source())
        .update();
    clear(user);
  }

  void clear(String user) {
    jdbc.sql("DELETE FROM login_attempts WHERE source = ?").param("user:" + user).update();
  }

  private void charge(Bucket bucket) {
    long seconds = bucket.interval().toSeconds();
    long owedSeconds =
        jdbc.sql(CHARGE)
            .param("source", bucket.source())
            .param("seconds", seconds)
            .query(Long.class)
            .single();
    long waitSeconds = owedSeconds - bucket.burst() * seconds;
    if (waitSeconds > 0) {
      throw new RequestException(
          Reason.THROTTLED,
          "There were too many wrong passwords; try again in " + waitSeconds + " s.");
    }
  }

  private static Bucket ofName(String source) {
    return new Bucket(source, 5, Duration.ofMinutes(1));
  }

  /** One host commonly has a whole IPv6 network. */
  private static Bucket ofAddress(String address) {
    byte[] bytes = InetAddresses.forString(address.replaceFirst("%.*", "")).getAddress();
    String network = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, IPV6_NETWORK_BYTES));
    return new Bucket("address:" + network, 30, Duration.ofSeconds(10));
  }
}
