package io.sealgate.gateway.gc;

import static java.util.Objects.requireNonNull;

import io.sealgate.contract.GarbageGrpc;
import io.sealgate.contract.ListBlobs;
import io.sealgate.contract.NominateRequest;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.mirror.Side;
import io.sealgate.gateway.checkpoint.HeadWatch;
import io.sealgate.gateway.metadata.BlobIds;
import io.sealgate.gateway.metadata.MetadataClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Tells the metadata service what the backends list, and concludes nothing from it. For one task.
 */
final class Nominations {
  private static final int BLOBS_PER_CALL = 2_000;

  private final MetadataClient client;
  private final NominateRequest.Builder waiting;
  private final HeadWatch heads;
  private long listed;

  Nominations(MetadataClient client, HeadWatch heads, long token) {
    this.heads = heads;
    this.client = client;
    this.waiting = NominateRequest.newBuilder().setToken(token);
  }

  /** Stops at the first error. */
  void run(List<Side> sides, ListBlobs task) throws IOException {
    for (Side side : sides) {
      try {
        list(side, task);
      } catch (UncheckedIOException e) {
        throw failed(side, requireNonNull(e.getCause()));
      } catch (UnavailableException e) {
        throw failed(side, e);
      }
    }
  }

  private void list(Side side, ListBlobs task) throws UnavailableException {
    listed = 0;
    side.checkMarker();
    // To a database that was rolled back, all later writes would look like orphans.
    heads.lookAt(side);
    for (long prefix : task.getPrefixesList()) {
      side.backend()
          .list(
              prefix,
              blob -> {
                try {
                  add(blob, task.getMostBlobs());
                } catch (UnavailableException e) {
                  throw new UncheckedIOException(e);
                }
              });
      side.backend().removeLeftovers(prefix);
    }
    // A disk that was unmounted meanwhile has listed nothing.
    side.checkMarker();
    send();
  }

  private void add(BlobId blob, long mostBlobs) throws UnavailableException {
    if (++listed > mostBlobs) {
      throw new UnavailableException(
          "it lists more than " + mostBlobs + " blobs, far more than it should hold");
    }
    if (waiting.addBlobs(BlobIds.encode(blob)).getBlobsCount() == BLOBS_PER_CALL) {
      send();
    }
  }

  private void send() throws UnavailableException {
    if (!client
        .call(GarbageGrpc::newBlockingStub, stub -> stub.nominate(waiting.build()))
        .getGoOn()) {
      throw new UnavailableException("the collection has been taken over or begun anew");
    }
    waiting.clearBlobs();
  }

  private static IOException failed(Side side, IOException cause) {
    return new IOException("backend " + side.id() + ": " + cause.getMessage(), cause);
  }
}
