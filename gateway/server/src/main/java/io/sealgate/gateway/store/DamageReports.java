package io.sealgate.gateway.store;

import io.sealgate.contract.ObjectEntry;
import io.sealgate.contract.ReportDamageRequest;
import io.sealgate.contract.Volume;
import io.sealgate.engine.IntegrityException;
import io.sealgate.engine.UnavailableException;
import io.sealgate.gateway.metadata.MetadataClient;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets failed verifications to the metadata service, if need be once it is back. Thread-safe. */
final class DamageReports {
  private static final Logger LOG = LoggerFactory.getLogger(DamageReports.class);

  /** Only reads that were under way when the service went can end up here. */
  private static final int MAX_UNSENT = 4096;

  private final MetadataClient client;
  private final Queue<ReportDamageRequest> unsent = new ArrayBlockingQueue<>(MAX_UNSENT);

  DamageReports(MetadataClient client) {
    this.client = client;
  }

  /** Returns whether the root is still the object's, in which case an event was recorded. */
  boolean report(Volume volume, ObjectEntry object, IntegrityException failure)
      throws UnavailableException {
    ReportDamageRequest request =
        ReportDamageRequest.newBuilder()
            .setVolumeId(volume.getId())
            .setKey(object.getKey())
            .setVersion(object.getVersion())
            .setRoot(object.getRoot())
            .setCause(String.valueOf(failure.getMessage()))
            .setOffsetBytes(failure.offsetBytes())
            .setLengthBytes(failure.lengthBytes())
            .build();
    try {
      return send(request);
    } catch (UnavailableException e) {
      if (!unsent.offer(request)) {
        LOG.error("Could not report a failed verification: {}", request.getCause());
      }
      throw e;
    }
  }

  /** For one thread. */
  void sendUnsent() throws UnavailableException {
    for (ReportDamageRequest next = unsent.peek(); next != null; next = unsent.peek()) {
      send(next);
      unsent.remove();
    }
  }

  private boolean send(ReportDamageRequest request) throws UnavailableException {
    boolean live = client.call(stub -> stub.reportDamage(request)).getLive();
    if (live) {
      // No names here: logs often end up in places that are trusted less than the catalog.
      LOG.error("Integrity event: {}. `sealgate events` names the object.", request.getCause());
    }
    return live;
  }
}
