package io.sealgate.gateway.status;

import io.sealgate.contract.GatewayStatus;
import io.sealgate.contract.ReportingGrpc;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.store.Chore;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/** Tells the service of this gateway and its backend: at the start, at a change, and when asked. */
public final class StatusReporter implements Chore.Work {
  private final MetadataClient client;
  private final Description description;
  private final BackendCheck backend;
  private final BooleanSupplier asked;
  private GatewayStatus told = GatewayStatus.getDefaultInstance();
  private boolean owed = true;

  private StatusReporter(
      MetadataClient client, Description description, BackendCheck backend, BooleanSupplier asked) {
    this.client = client;
    this.description = description;
    this.backend = backend;
    this.asked = asked;
  }

  /** Makes the gateway's addresses known at once, since the backend may be slow to answer. */
  public static Chore start(
      MetadataClient client, Description description, BackendCheck backend, BooleanSupplier asked) {
    StatusReporter reporter = new StatusReporter(client, description, backend, asked);
    try {
      reporter.send();
    } catch (UnavailableException leftToTheFirstRound) {
      // That round logs it, if it fails too.
    }
    return new Chore("reporting the gateway's status", reporter);
  }

  @Override
  public void run() throws UnavailableException {
    owed |= asked.getAsBoolean() || backend.isDue() || !description.now().equals(told);
    if (owed) {
      backend.run();
      send();
      owed = false;
    }
  }

  private void send() throws UnavailableException {
    GatewayStatus described = description.now();
    GatewayStatus status =
        described.toBuilder()
            .setReporter(client.reporterId())
            .addAllBackends(backend.latest())
            .setSentEpochMillis(Instant.now().toEpochMilli())
            .build();
    client.call(ReportingGrpc::newBlockingStub, stub -> stub.describe(status));
    told = described;
  }
}
