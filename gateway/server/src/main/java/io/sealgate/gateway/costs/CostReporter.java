package io.sealgate.gateway.costs;

import io.sealgate.contract.ExchangeCostsRequest;
import io.sealgate.contract.TimingGrpc;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.gateway.store.Chore;
import io.sealgate.workload.costs.CostTimer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Asks whether costs are wanted, and if so times the schemes. A gateway that is never asked pays
 * nothing.
 */
public final class CostReporter implements Chore.Work {
  /** On a machine this busy, rough costs now are better than good ones too late. */
  private static final Duration TIMING_LIMIT = Duration.ofSeconds(15);

  private final MetadataClient client;
  private final long blobBytes;
  private @Nullable CostTimer timer;
  private ExchangeCostsRequest unsent = ExchangeCostsRequest.getDefaultInstance();

  private CostReporter(MetadataClient client, long blobBytes) {
    this.client = client;
    this.blobBytes = blobBytes;
  }

  public static Chore start(MetadataClient client, long blobBytes) {
    return new Chore("reporting costs", new CostReporter(client, blobBytes));
  }

  @Override
  public void run() throws UnavailableException {
    while (exchange()) {
      if (timer == null) {
        timer = new CostTimer(blobBytes);
      }
      unsent = ExchangeCostsRequest.newBuilder().setCosts(timer.measure(TIMING_LIMIT)).build();
    }
  }

  private boolean exchange() throws UnavailableException {
    boolean wanted =
        client.call(TimingGrpc::newBlockingStub, stub -> stub.exchangeCosts(unsent)).getWanted();
    unsent = ExchangeCostsRequest.getDefaultInstance();
    return wanted;
  }
}
