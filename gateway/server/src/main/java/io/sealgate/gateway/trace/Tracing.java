package io.sealgate.gateway.trace;

import io.sealgate.contract.TracesGrpc;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.live.LiveVolumes;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.store.Chore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Taps every volume, and sends what was recorded once a second. */
public final class Tracing implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Tracing.class);

  /** About 20 MiB, for all volumes together. */
  private static final int MAX_WAITING_ROWS = 300_000;

  private final Recorders recorders;
  private final Chore sending;

  /** Call it before any volume is used. */
  public Tracing(MetadataClient client, LiveVolumes volumes) {
    recorders =
        new Recorders(
            chunk -> client.call(TracesGrpc::newBlockingStub, stub -> stub.append(chunk)),
            MAX_WAITING_ROWS);
    volumes.giveEach(volume -> new Tap(volume, recorders));
    sending = new Chore("sending traces", recorders::send);
  }

  /** Call it once clients are no longer served. */
  @Override
  public void close() {
    sending.close();
    recorders.endAll();
    try {
      recorders.send();
    } catch (UnavailableException e) {
      LOG.warn("The latest rows of a trace are lost: {}", e.getMessage());
    }
  }
}
