package io.sealgate.metadata.commits;

import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Queries;
import io.sealgate.metadata.garbage.ReferenceChanges;
import io.sealgate.metadata.volumes.StoredSettings;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Begins edits, in the transaction that is open. */
@Component
public final class Edits {
  private final JdbcClient jdbc;
  private final JdbcTemplate template;
  private final StoredSettings settings;

  Edits(JdbcClient jdbc, JdbcTemplate template, StoredSettings settings) {
    this.jdbc = jdbc;
    this.template = template;
    this.settings = settings;
  }

  /** Locks the addresses until the transaction ends. Only they may be changed. */
  public Edit begin(List<ObjectAddress> addresses) {
    return beginAfter(new Queries(), addresses);
  }

  /** Sends {@code reads} first, in the same round trip. */
  Edit beginAfter(Queries reads, List<ObjectAddress> addresses) {
    ReferenceChanges references = new ReferenceChanges();
    UsageChanges usage = new UsageChanges();
    ObjectRows objects = new ObjectRows(settings, references, usage);
    if (!addresses.isEmpty()) {
      Locks locks = new Locks();
      addresses.forEach(address -> locks.add(address.volumeId(), address.key()));
      locks.holdIn(reads);
      objects.readIn(reads, jdbc, addresses.stream().distinct().toList());
    }
    reads.send(template);
    return new Edit(jdbc, objects, references, usage);
  }
}
