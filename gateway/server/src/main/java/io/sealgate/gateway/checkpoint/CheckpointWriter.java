package io.sealgate.gateway.checkpoint;

import io.grpc.Context;
import io.sealgate.contract.CheckpointBlob;
import io.sealgate.contract.CheckpointingGrpc;
import io.sealgate.contract.FinishCheckpointRequest;
import io.sealgate.contract.TakeCheckpointRequest;
import io.sealgate.engine.UnavailableException;
import io.sealgate.engine.blob.BlobId;
import io.sealgate.engine.blob.BlobWriter;
import io.sealgate.engine.mirror.Mirror;
import io.sealgate.engine.mirror.Side;
import io.sealgate.gateway.metadata.BlobIds;
import io.sealgate.gateway.metadata.MetadataClient;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * Puts the blobs that the metadata service has sealed on the backends. For one thread at a time.
 */
public final class CheckpointWriter {
  /** Keep-alive notices a service that is gone long before this. */
  private static final Duration DEADLINE = Duration.ofHours(12);

  private final MetadataClient client;
  private final Mirror backend;

  public CheckpointWriter(MetadataClient client, Mirror backend) {
    this.client = client;
    this.backend = backend;
  }

  /** Does nothing if no checkpoint is due. */
  public void storeIfDue() throws UnavailableException {
    try (Context.CancellableContext call = Context.current().withCancellation()) {
      Iterator<CheckpointBlob> blobs = start(call);
      for (Optional<CheckpointBlob> next = take(blobs); next.isPresent(); next = take(blobs)) {
        store(next.get());
      }
    }
  }

  /** The call ends with the context, so that the service does not wait for a writer that failed. */
  private Iterator<CheckpointBlob> start(Context call) throws UnavailableException {
    Context outer = call.attach();
    try {
      return client.call(
          CheckpointingGrpc::newBlockingStub,
          stub ->
              stub.withDeadlineAfter(DEADLINE).take(TakeCheckpointRequest.getDefaultInstance()));
    } finally {
      call.detach(outer);
    }
  }

  private Optional<CheckpointBlob> take(Iterator<CheckpointBlob> blobs)
      throws UnavailableException {
    return client.call(
        CheckpointingGrpc::newBlockingStub,
        stub -> blobs.hasNext() ? Optional.of(blobs.next()) : Optional.empty());
  }

  private void store(CheckpointBlob blob) throws UnavailableException {
    FinishCheckpointRequest.Builder result =
        FinishCheckpointRequest.newBuilder().setCheckpoint(blob.getCheckpoint());
    BlobId id = BlobIds.decode(blob.getId());
    try (BlobWriter writer = backend.create(id)) {
      writer.write(blob.getContent().toByteArray(), 0, blob.getContent().size());
      writer.finish();
    } catch (UnavailableException e) {
      finish(
          result
              .setProblem(String.valueOf(e.getMessage()))
              .setHeadInDoubt(blob.getHead() && !withdraw(id)));
      throw e;
    }
    if (blob.getHead()) {
      finish(result);
    }
  }

  /** Whether it is surely on no backend. */
  private boolean withdraw(BlobId head) {
    try {
      backend.checkMarker();
      backend.delete(List.of(head));
      return backend.sides().all().stream().noneMatch(Side::isDown);
    } catch (UnavailableException e) {
      return false;
    }
  }

  private void finish(FinishCheckpointRequest.Builder result) throws UnavailableException {
    client.call(CheckpointingGrpc::newBlockingStub, stub -> stub.finish(result.build()));
  }
}
