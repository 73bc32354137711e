package io.sealgate.metadata.rotation;

import com.google.protobuf.ByteString;
import io.sealgate.metadata.database.Sessions;
import io.sealgate.metadata.keyring.CatalogKey;
import io.sealgate.metadata.keyring.Generations;
import io.sealgate.metadata.keyring.Keyring;
import io.sealgate.metadata.keyring.Wrapped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Moves secrets from former catalog keys to the current one, and then forgets those keys. The
 * session must hold the lock on changes. It may stop at any point, and be done again by anyone.
 */
final class Rewrap {
  private static final int BATCH_ROWS = 500;

  private record Row(String address, ByteString value) {}

  private final Sessions.Session session;
  private final JdbcClient jdbc;
  private final Keyring keyring;
  private final CatalogKey current;
  private final List<byte[]> damaged = new ArrayList<>();
  private final Set<WrappedColumn> damagedColumns = new LinkedHashSet<>();

  Rewrap(Sessions.Session session, Keyring keyring) {
    this.session = session;
    this.jdbc = session.jdbc();
    this.keyring = keyring;
    this.current = keyring.load(Generations.read(jdbc));
  }

  /** Returns when it is done, when only damaged secrets are left, or when the time is up. */
  void runFor(Duration limit) {
    long startNanos = System.nanoTime();
    do {
      boolean found = false;
      for (WrappedColumn column : WrappedColumn.all(jdbc)) {
        // It waits for a row only while it holds no other, so it cannot deadlock with a client.
        found |=
            rewrap(column, BATCH_ROWS + " FOR NO KEY UPDATE SKIP LOCKED")
                || rewrap(column, "1 FOR NO KEY UPDATE");
      }
      if (!found && (!damaged.isEmpty() || retire())) {
        return;
      }
    } while (System.nanoTime() - startNanos < limit.toNanos());
  }

  /** Where secrets would not open. They stay as they are, and so does their key. */
  Set<WrappedColumn> damagedColumns() {
    return damagedColumns;
  }

  /** Whether it found any rows. */
  private boolean rewrap(WrappedColumn column, String limit) {
    String select =
        "SELECT ctid::text, %1$s %2$s AND %1$s <> ALL (?::bytea[]) LIMIT %3$s"
            .formatted(column.name(), column.drainingRows(), limit);
    return session.inTransaction(transaction -> {
      List<Row> rows =
          jdbc.sql(select)
              .param(damaged.toArray(byte[][]::new))
              .query(
                  (row, index) -> new Row(row.getString(1), ByteString.copyFrom(row.getBytes(2))))
              .list();
      rows.forEach(row -> replace(column, row));
      return !rows.isEmpty();
    });
  }

  private void replace(WrappedColumn column, Row row) {
    Optional<byte[]> fresh = Wrapped.parse(row.value().toByteArray()).flatMap(this::wrapAnew);
    if (fresh.isEmpty()) {
      damaged.add(row.value().toByteArray());
      damagedColumns.add(column);
      return;
    }
    jdbc.sql(
            "UPDATE ONLY %1$s SET %2$s = ? WHERE ctid = ?::tid AND %2$s = ?"
                .formatted(column.table(), column.name()))
        .params(fresh.get(), row.address(), row.value().toByteArray())
        .update();
  }

  private Optional<byte[]> wrapAnew(Wrapped old) {
    return keyring
        .find(old.keyId())
        .flatMap(key -> key.unwrap(old))
        .map(secret -> current.wrap(old.label(), secret));
  }

  // Invariant: every stored secret's key is in master_keys. Whoever writes a secret holds a share
  // lock on its key's row, by a trigger. So once this has those rows, the count misses nothing.
  private boolean retire() {
    return session.inTransaction(transaction -> {
      jdbc.sql("SELECT FROM master_keys WHERE state = 'draining' FOR UPDATE").query(row -> {});
      if (WrappedColumn.countDraining(jdbc) > 0) {
        return false;
      }
      jdbc.sql(
              """
              UPDATE master_keys
              SET state = 'retired', catalog_key_id = NULL, sealed_catalog_key = NULL
              WHERE state = 'draining'
              """)
          .update();
      return true;
    });
  }
}
