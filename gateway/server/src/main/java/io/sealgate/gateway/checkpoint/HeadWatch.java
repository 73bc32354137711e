package io.sealgate.gateway.checkpoint;

import com.google.protobuf.ByteString;
import io.sealgate.contract.BackendHeads;
import io.sealgate.contract.CheckpointingGrpc;
import io.sealgate.contract.ShowHeadsRequest;
import io.sealgate.contract.ShowHeadsResponse;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.SmallBlobs;
import io.sealgate.engine.mirror.Mirror;
import io.sealgate.engine.mirror.Side;
import io.sealgate.gateway.metadata.MetadataClient;
import io.sealgate.sharing.checkpoint.CheckpointHead;
import java.util.List;
import java.util.Optional;

/** Shows the metadata service the latest heads on each backend. Thread-safe. */
public final class HeadWatch {
  private static final int HEADS_SHOWN = 8;

  private final MetadataClient client;
  private final Mirror backend;

  public HeadWatch(MetadataClient client, Mirror backend) {
    this.client = client;
    this.backend = backend;
  }

  /** Returns whether every backend could be listed. */
  public boolean look() throws UnavailableException {
    ShowHeadsRequest.Builder shown =
        ShowHeadsRequest.newBuilder()
            .setLastStored(show(ShowHeadsRequest.getDefaultInstance()).getLastStored());
    List<Side> sides = backend.sides().all();
    for (Side side : sides) {
      headsOn(side).ifPresent(shown::addBackends);
    }
    show(shown.build());
    return shown.getBackendsCount() == sides.size();
  }

  /** Fails unless the service has seen that backend's heads. */
  public void lookAt(Side side) throws UnavailableException {
    show(ShowHeadsRequest.newBuilder().addBackends(list(side)).build());
  }

  private ShowHeadsResponse show(ShowHeadsRequest request) throws UnavailableException {
    return client.call(CheckpointingGrpc::newBlockingStub, stub -> stub.showHeads(request));
  }

  private static Optional<BackendHeads> headsOn(Side side) {
    try {
      return side.isDown() ? Optional.empty() : Optional.of(list(side));
    } catch (UnavailableException e) {
      return Optional.empty();
    }
  }

  private static BackendHeads list(Side side) throws UnavailableException {
    BackendHeads.Builder heads = BackendHeads.newBuilder().setBackend(side.id());
    SmallBlobs.latest(
            side.backend(), CheckpointHead.BLOB_PREFIX, HEADS_SHOWN, CheckpointHead.MAX_BYTES)
        .forEach(head -> heads.addHeads(ByteString.copyFrom(head)));
    // A disk that is not mounted lists nothing too.
    side.checkMarker();
    return heads.build();
  }
}
