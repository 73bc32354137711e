package io.sealgate.metadata.users;

import io.sealgate.metadata.audit.Act;
import io.sealgate.metadata.audit.AuditLog;
import io.sealgate.metadata.database.Locks;
import io.sealgate.metadata.database.Transactions;
import io.sealgate.metadata.errors.RequestException;
import io.sealgate.metadata.errors.RequestException.Reason;
import io.sealgate.metadata.gateways.GatewaySync;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Runs changes to users, groups, credentials and grants one at a time, across all replicas. */
@Component
public final class PeopleChanges {
  private final JdbcClient jdbc;
  private final Transactions transactions;
  private final AuditLog audit;
  private final GatewaySync gateways;
  private final List<AccessFollower> followers;

  PeopleChanges(
      JdbcClient jdbc,
      Transactions transactions,
      AuditLog audit,
      GatewaySync gateways,
      List<AccessFollower> followers) {
    this.followers = followers;
    this.jdbc = jdbc;
    this.transactions = transactions;
    this.audit = audit;
    this.gateways = gateways;
  }

  /** The change returns what it did, which is logged in the same transaction. */
  public void apply(Supplier<Act> change) {
    transactions.perform(() -> {
      Locks.holdPeople(jdbc);
      audit.record(change.get());
    });
  }

  /** As {@link #apply}, and returns only once every gateway goes by the change. */
  public void applyEverywhere(Supplier<Act> change) {
    apply(() -> {
      Act act = change.get();
      followers.forEach(AccessFollower::follow);
      return act;
    });
    boolean quiet = gateways.dropCredentials();
    followers.forEach(AccessFollower::awaitCutOff);
    if (!quiet) {
      throw new RequestException(
          Reason.UNAVAILABLE,
          "The change is made, and holds for new requests. But a write that arrived before it is stalled at a gateway, and may yet land.");
    }
  }
}
